"""Whole nights, in a small checkout whose build installs a script as tilecheck."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

BAZEL = "#!/bin/sh\n[ $1 != build ] || { sh -n compiler.sh && install -D compiler.sh bazel-bin/tools/tilecheck; }\n"
RIGHT = 'exec tilecheck "$@"'
WRONG = 'case $1 in diff|fuzz) exec wrong_tilecheck "$@" --passes mistake-base,default;; esac; ' + RIGHT


class Checkout:
    def __init__(self, folder):
        self.root, self.state = folder / "a checkout", folder / "the nights"
        for name in ("softmax", "vec_add"):
            self.copy(f"conformance/suites/triton/{name}")
            self.copy(f"golden/triton/{name}.golden")
        self.write("tools/bazel", BAZEL)
        self.write(".gitignore", "/bazel-*\n")
        self.git("init", "--quiet")
        self.commit(RIGHT)

    def copy(self, path):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if Path(path).is_dir() else shutil.copy)(path, self.root / path)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)
        (self.root / path).chmod(0o755)

    def git(self, *words):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words]
        return subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self, compiler):
        self.write("compiler.sh", f"#!/bin/sh\n{compiler}\n")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change the compiler")
        return self.git("rev-parse", "HEAD")

    def command(self, *flags):
        return [sys.executable, "-B", "-m", "tools.nightly", self.root, self.state, "--fuzz-seconds=0", *flags]

    def night(self, *flags, status=0, **variables):
        done = subprocess.run(self.command(*flags), capture_output=True, text=True, env=os.environ | variables)
        assert done.returncode == status, done.stdout + done.stderr
        return (done.stderr if status == 2 else done.stdout).splitlines()

    def query(self, text):
        return sqlite3.connect(self.state / "history.sqlite").execute(text).fetchall()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def starting(lines, word):
    return [line for line in lines if line.startswith(word)]


def test_a_planted_wrong_result_is_new_then_known_then_fixed(checkout):
    flags = ["--on", "interpreter,cpu"]
    assert checkout.night(*flags)[-1] == "4 checks; 4 passing"
    planted = checkout.commit(WRONG)
    lines = checkout.night(*flags, status=1)
    assert starting(lines, "new") == ["new failure: triton/softmax on cpu: differs at mistake-base"]
    assert lines[-1] == "4 checks; 1 new failure, 3 passing"

    failures = ElementTree.parse(checkout.state / "junit.xml").findall(".//testcase[failure]")
    assert [(case.get("name"), case.get("classname")) for case in failures] == [("triton/softmax", "cpu")]
    replay = starting(lines, "  replay: ")[0].removeprefix("  replay: ")
    page = (checkout.state / "index.html").read_text()
    assert "New failure (1)" in page and "   1  mistake-base" in page and replay in page
    assert subprocess.run(replay, shell=True, cwd=checkout.root, capture_output=True).returncode == 1
    failed = "SELECT name, revision, llvm LIKE '21.%' FROM results JOIN nights ON night = id WHERE verdict = 'differs'"
    assert checkout.query(failed) == [("triton/softmax", planted, 1)]
    assert checkout.query("SELECT count(*) FROM results WHERE night = 1 AND seconds > 0 AND error >= 0") == [(2,)]

    assert checkout.night(*flags)[-1] == "4 checks; 1 failing, 3 passing"
    checkout.commit(RIGHT)
    assert checkout.night(*flags)[-1] == "4 checks; 1 fixed, 3 passing"


def test_a_moved_golden_is_new(checkout):
    checkout.night("--on=interpreter")
    program = checkout.root / "conformance/suites/triton/vec_add/program.mlir"
    program.write_text(program.read_text().replace("arith.addf", "arith.subf"))
    lines = checkout.night("--on=interpreter", status=1)
    assert starting(lines, "new") == ["new failure: triton/vec_add on interpreter: differs"]
    assert checkout.query("SELECT is_dirty FROM nights") == [(0,), (1,)]


def test_a_crash_that_does_not_repeat_is_flaky(checkout):
    checkout.night("--on=interpreter")
    checkout.commit(f"[ $1 = golden ] && mkdir crashed 2>/dev/null && kill -SEGV $$; {RIGHT}")
    assert starting(checkout.night("--on=interpreter"), "flaky") == ["flaky: triton/softmax on interpreter: crash"]


def test_a_target_that_was_not_run_is_skipped(checkout):
    assert "not run: cpu, cuda, mpi" in checkout.night("--on=interpreter")
    skipped = ElementTree.parse(checkout.state / "junit.xml").findall(".//testcase[skipped]")
    assert [case.get("classname") for case in skipped] == ["cpu", "cuda", "mpi"]


def test_a_case_for_the_interpreter_only_is_not_compiled(checkout):
    checkout.copy("conformance/suites/triton/inline_asm")
    checkout.copy("golden/triton/inline_asm.golden")
    assert checkout.night("--on=interpreter,cpu", "--filter=*/inline_asm")[-1] == "1 checks; 1 passing"


def test_distributed_cases_run_on_mpi(checkout):
    checkout.copy("conformance/distributed")
    checkout.copy("golden/distributed")
    assert checkout.night("--filter=distributed/ranks2/halo")[-1] == "2 checks; 2 passing"
    assert checkout.query("SELECT target FROM results WHERE seconds > 0") == [("mpi",)]


def test_logs_are_checked_with_their_ptx(checkout):
    checkout.copy("conformance/logs/right/softmax_op")
    checkout.copy("conformance/logs/right/vec_add_v31")
    assert checkout.night("--filter=logs/*")[-1] == "2 checks; 2 passing"
    checkout.write("conformance/logs/right/vec_add_v31/program.ptx", "no PTX")
    [replay] = starting(checkout.night("--filter=logs/*", status=1), "  replay: ")
    assert "--ptx conformance/logs/right/vec_add_v31/program.ptx" in replay


def test_whole_models_are_run_and_compiled(checkout):
    checkout.copy("conformance/whole_models")
    script = checkout.root / "conformance/whole_models/cases.py"
    checkout.write(script, script.read_text().replace('("resnet18", "gpt2")', '("resnet18",)'))
    # The real program would take minutes under the sanitizers.
    checkout.commit(f'case $2 in */resnet18) exec echo \'{{"verdict": "ok", "seconds": 1}}\';; esac; {RIGHT}')
    assert checkout.night("--on=interpreter,cpu", "--filter=whole_models/*")[-1] == "2 checks; 2 passing"
    assert checkout.query("SELECT name, target FROM results WHERE seconds > 0") == [("whole_models/resnet18", "cpu")]
    assert len(list(checkout.state.glob("cases/whole_models/resnet18/*.npy"))) == 103


def test_a_fuzz_finding_is_new_and_is_kept(checkout):
    # The count, and not the time, ends the run.
    checkout.commit(
        f'[ $1 != fuzz ] || set -- "$@" --count 8 --families cases conformance/suites/triton/softmax; {WRONG}'
    )
    flags = ["--on=cpu", "--filter=triton/vec_add", "--seed=1"]
    new = starting(checkout.night(*flags, "--fuzz-seconds=600", status=1), "new")
    assert new and all(line.startswith("new failure: findings/wrong-mistake-base-") for line in new)
    assert not starting(checkout.night(*flags, "--fuzz-seconds=600"), "new")
    checkout.commit(RIGHT)
    assert len(starting(checkout.night(*flags), "fixed: findings/")) == len(new)


def test_shards_share_the_checks(checkout):
    for shard in "01":
        checkout.night("--on=interpreter", TEST_TOTAL_SHARDS="2", TEST_SHARD_INDEX=shard)
    assert checkout.query("SELECT night, name FROM results") == [(1, "triton/softmax"), (2, "triton/vec_add")]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_night_leaves_the_history_whole(checkout, stop):
    checkout.night("--on=interpreter")
    checkout.commit(f'[ "$2" != triton/vec_add ] || kill -{stop.value} $PPID; {RIGHT}')
    checkout.night("--on=interpreter", status=130 if stop == signal.SIGTERM else -stop)
    assert checkout.query("SELECT night FROM results") == [(1,), (1,)]
    checkout.commit(RIGHT)
    assert checkout.night("--on=interpreter")[-1] == "2 checks; 2 passing"


def test_bisect_names_the_commit(checkout):
    flags = ["--on=cpu", "--filter=triton/softmax"]
    checkout.night(*flags)
    assert "is not failing" in checkout.night("--bisect", "triton/softmax", "cpu", status=2)[-1]
    commits = [checkout.commit(compiler) for compiler in (RIGHT, RIGHT, "does not build (", RIGHT, WRONG, WRONG)]
    checkout.night(*flags, status=1)
    assert checkout.night("--bisect", "triton/softmax", "cpu")[0] == f"{commits[4]} is the first bad commit"
    assert checkout.git("rev-parse", "HEAD") == commits[-1]
    assert len(checkout.git("worktree", "list").splitlines()) == 1


def test_a_night_that_cannot_run_is_an_error(checkout):
    assert "no case matches" in checkout.night("--filter=nothing", status=2)[-1]
    checkout.commit("does not build (")
    assert "does not build" in checkout.night(status=2)[-1]
    assert checkout.query("SELECT * FROM nights") == []
