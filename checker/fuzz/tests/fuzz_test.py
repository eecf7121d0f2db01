"""tilecheck fuzz, on passes and commands whose faults are known."""

import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

PROGRAM = str(Path(shutil.which("buggy_tilecheck")).absolute())
ARITH = ["--families", "arith"]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    tools = [str(Path(folder).absolute()) for folder in os.environ["PATH"].split(":")]
    monkeypatch.setenv("PATH", ":".join(tools))
    monkeypatch.delenv("TEST_TOTAL_SHARDS", raising=False)
    monkeypatch.chdir(tmp_path)


def run(*words, **variables):
    command = [PROGRAM, *map(str, words), "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, env=os.environ | variables, check=False)
    return json.loads(done.stdout) | {"exit": done.returncode}


def fuzz(*words, count=200, **variables):
    return run("fuzz", "--out", "out", "--count", count, *words, **variables)


def kinds(report):
    return {finding["kind"] for finding in report["findings"]}


def replay(finding):
    command = finding["replay"].replace("tilecheck", PROGRAM, 1) if "pass" in finding else finding["replay"]
    return subprocess.run(command, shell=True, capture_output=True, text=True, check=False)


def test_right_passes_are_clean():
    report = fuzz("--passes", "canonicalize,cse")
    assert report["exit"] == 0
    assert 0 < report["compared"] <= report["changed"] <= report["programs"] == 200
    assert os.listdir("out") == []


def test_a_wrong_pass_is_named_and_its_cases_replay():
    report = fuzz("--passes", "cse,buggy,canonicalize", *ARITH, count=400)
    assert (report["verdict"], report["guilty"], report["exit"]) == ("differs", {"pass": "buggy"}, 1)
    assert kinds(report) == {"wrong"}
    assert sum(finding["count"] for finding in report["findings"]) == report["outcomes"]["wrong"]
    assert 2 * len(report["findings"]) < report["outcomes"]["wrong"]
    assert sorted(map(str, Path("out").iterdir())) == sorted(finding["folder"] for finding in report["findings"])
    for finding in report["findings"]:
        assert run("run", finding["folder"])["verdict"] == "ok"
        done = replay(finding)
        assert done.returncode == 1
        assert "buggy" in done.stdout


def test_the_sample_finds_a_fault_that_a_later_pass_hides():
    report = fuzz("--passes", "buggy,buggy", *ARITH, count=4000)
    assert 0 < report["outcomes"]["wrong"] <= report["pass_by_pass"] < 200


@pytest.mark.parametrize(
    ("how", "kind", "words"),
    [
        ("crash", "crash", "Assertion"),
        ("exit", "crash", "Exit"),
        ("break", "invalid", "invalid IR"),
        ("hang", "hang", "0.1"),
    ],
)
def test_our_passes_are_isolated(how, kind, words):
    report = fuzz("--passes", f"cse,buggy{{how={how}}},cse", *ARITH, "--timeout", 0.1, count=40)
    assert (report["verdict"], report["kind"], report["exit"], report["programs"]) == ("undefined", kind, 1, 40)
    (finding,) = report["findings"]
    assert (finding["kind"], finding["pass"]) == (kind, "buggy")
    assert words in finding["message"]
    assert "arith.subi" in Path(finding["folder"], "program.mlir").read_text()
    assert run("run", finding["folder"])["verdict"] == "ok"


def test_a_refusal_is_no_finding():
    report = fuzz("--passes", "buggy{how=refuse},canonicalize", *ARITH, "--save-unchecked")
    assert (report["exit"], report["findings"]) == (0, [])
    (reason,) = (reason for reason in report["not_checked"] if reason["kind"] == "refused")
    assert "is too hard" in reason["message"]
    assert "arith.subi" in Path(reason["folder"], "program.mlir").read_text()


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("sed s/arith.subi/arith.addi/", "wrong"),
        ("kill -SEGV $$", "crash"),
        ("echo '}'", "invalid"),
        ("true", "invalid"),
        ("sed '/return/d'", "invalid"),
    ],
)
def test_faults_of_a_command(command, kind):
    report = fuzz("--with", command, *ARITH, count=64)
    assert (kinds(report), report["exit"]) == ({kind}, 1)
    assert (report["verdict"] == "differs") == (kind == "wrong")
    if kind in ("wrong", "crash"):
        assert replay(report["findings"][0]).returncode != 0


def has_ended(process_id):
    for _ in range(600):
        status = Path(f"/proc/{process_id}/stat")
        if not status.exists() or ") Z" in status.read_text():
            return True
        time.sleep(0.1)
    return False


def test_a_command_that_hangs_is_killed_with_its_children():
    report = fuzz("--with", "sleep 1000 & echo $! >> sleepers; wait", "--timeout", 0.5, count=1)
    assert kinds(report) == {"hang"}
    assert all(map(has_ended, Path("sleepers").read_text().split()))


@pytest.mark.parametrize(("command", "outcome"), [("false", "refused"), ("cat", "passed"), ("mlir-opt", "passed")])
def test_nothing_checked_is_not_clean(command, outcome):
    report = fuzz("--with", command, *ARITH, count=32)
    assert (report["verdict"], report["exit"], report["changed"]) == ("unchecked", 3, 0)
    assert report["outcomes"][outcome] == 32


def test_a_mistyped_flag_ends_the_run_early():
    report = fuzz("--with", "echo 'error: no such flag' >&2; false", count=1_000_000)
    assert report["verdict"] == "unchecked"
    assert "no such flag" in report["not_checked"][0]["message"]


def script(text):
    Path("tool").write_text(f"#!/bin/bash\nset -o pipefail\n{text}\n")
    Path("tool").chmod(0o755)
    return "./tool"


def test_mlir_opt_starts_once_for_many_programs():
    tool = script('echo >> starts; mlir-opt --cse "$@" | sed s/arith.xori/arith.ori/')
    report = fuzz("--with", tool, *ARITH, count=96)
    starts = len(Path("starts").read_text())
    assert kinds(report) == {"wrong"}
    assert starts <= 12 + 2 * report["outcomes"]["wrong"] + 2 * report["pass_by_pass"] < 96


def test_a_crash_in_a_shared_start_is_traced_to_its_program():
    tool = script('text=$(cat); [[ $text = *arith.subi* ]] && kill -ABRT $$; mlir-opt --cse "$@" <<< "$text"')
    alone = fuzz("--passes", "buggy{how=crash}", *ARITH, count=32)
    together = fuzz("--with", f"{tool} --mlir-disable-threading", *ARITH, count=32)
    assert together["outcomes"]["crash"] == alone["outcomes"]["crash"] > 0
    assert together["outcomes"]["passed"] == alone["outcomes"]["passed"]


def test_output_that_the_tools_own_verifier_rejects_is_invalid():
    tool = script('[[ $* = *verify-each* ]] && exec cat; echo "x:1:2: error: operand 3 is bad" >&2; exit 1')
    (finding,) = fuzz("--with", tool, count=4)["findings"]
    assert (finding["kind"], finding["symptom"], finding["count"]) == ("invalid", "operand is bad", 4)


def test_the_result_depends_on_the_seed_alone():
    reports = [
        fuzz("--passes", "buggy", "--seed", seed, "--threads", threads, count=400) | {"seconds": 0, "seed": 0}
        for seed, threads in [(1, 1), (1, 5), (2, 5)]
    ]
    assert reports[0] == reports[1] != reports[2]


def test_it_steers_towards_programs_that_change():
    """The first 256 programs are chosen before anything is known."""
    early, whole = (fuzz("--passes", "buggy{at=arith.mulsi_extended}", count=count) for count in (256, 2000))
    assert whole["changed"] / whole["programs"] > 1.5 * early["changed"] / early["programs"] > 0


def test_shards_share_out_the_programs():
    whole = fuzz("--passes", "buggy", count=200)
    variables = {"TEST_TOTAL_SHARDS": "3", "TEST_SHARD_STATUS_FILE": "status"}
    shards = [fuzz("--passes", "buggy", count=200, TEST_SHARD_INDEX=str(index), **variables) for index in range(3)]
    assert [shard["programs"] for shard in shards] == [67, 67, 66]
    assert sum(shard["outcomes"]["wrong"] for shard in shards) == whole["outcomes"]["wrong"] > 0
    assert Path("status").exists()
    assert fuzz(TEST_SHARD_INDEX="3", **variables)["verdict"] == "error"


def test_an_interrupt_keeps_the_findings():
    command = [PROGRAM, "fuzz", "--passes", "buggy", "--seconds", "600", "--out", "out", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not list(Path().glob("out/wrong-*")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    assert (report["interrupted"], process.returncode) == (True, 1)
    assert sorted(map(str, Path("out").iterdir())) == sorted(finding["folder"] for finding in report["findings"])


def test_a_time_limit_ends_the_run():
    assert run("fuzz", "--passes", "cse", "--seconds", 0.2)["programs"] > 0


def test_the_users_case_is_mutated():
    Path("mine.mlir").write_text(
        """func.func @mine(%a: i32, %b: i32) -> i32 {
          %seven = arith.constant 7 : i32
          %sum = arith.addi %a, %seven : i32
          %difference = arith.subi %sum, %b : i32
          return %difference : i32
        }"""
    )
    report = fuzz("mine.mlir", "--families", "cases", "--passes", "buggy", count=32)
    assert list(report["families"]) == ["cases"]
    assert "@mine" in Path(report["findings"][0]["folder"], "program.mlir").read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--passes", "no-such-pass"], "no-such-pass"),
        (["--with", "no-such-command"], "cannot run the command"),
        (["--with", "cat", "--passes", "cse"], "--passes"),
        (["--families", "arith,"], "there is no family"),
        (["--families", "cases"], "needs a CASE"),
        (["--timeout", "0"], "--timeout"),
        (["missing.mlir"], "No such file"),
    ],
)
def test_bad_usage(words, message):
    report = fuzz(*words)
    assert report["exit"] == 2
    assert message in report["message"]


def test_the_default_passes_are_those_of_the_target():
    report = fuzz("--on", "cuda", "--families", "triton", "--save-unchecked", count=1)
    saved = [json.loads(Path(reason["folder"], "case.json").read_text()) for reason in report["not_checked"]]
    assert report["compared"] == 1 or [(case["passes"], case["on"]) for case in saved] == [("cuda", "cuda")]
