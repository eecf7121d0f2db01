"""The flags for ranks, and how a run on MPI starts and ends."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

ALLREDUCE = """func.func @f(%w: !dist.tensor<3xi32>) {
  dist.allreduce addi %w : !dist.tensor<3xi32>
  return
}"""
WAIT_FOR = """func.func @f(%peer: index) {
  dist.wait %peer signal 0
  return
}"""
ON_MPI = ["run", "program.mlir", "--ranks", "2", "--on", "cpu"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join(map(os.path.abspath, os.environ["PATH"].split(os.pathsep))))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "jobs").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "jobs"))
    Path("program.mlir").write_text(ALLREDUCE)
    for rank in range(2):
        np.save(f"in{rank}.npy", np.array([1, 2, 3], np.int32) * 10**rank)


def tilecheck(*words):
    return json.loads(subprocess.run(["tilecheck", *words, "--json"], stdout=subprocess.PIPE, check=False).stdout)


def job_processes():
    """Give the id and the parent of each process that was started with this test's folder for jobs."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.environ["TMPDIR"].encode() in (process / "cmdline").read_bytes():
                found[int(process.name)] = int((process / "stat").read_text().rpartition(")")[2].split()[1])
        except OSError:
            continue
    return found


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def assert_sums_written():
    for rank in range(2):
        assert np.load(f"out/rank{rank}/arg0.npy").tolist() == [11, 22, 33]


@pytest.mark.parametrize("target", ["interpreter", "cpu"])
def test_each_rank_has_its_files(target):
    flags = ["--ranks", "2", "--arg", "in{rank}.npy", "--out", "out", "--repeat", "2"]
    assert tilecheck("run", "program.mlir", "--on", target, *flags)["verdict"] == "ok"
    assert_sums_written()
    assert not os.listdir("jobs")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "needs --ranks"),
        (["--ranks", "0"], "--ranks"),
        (["--ranks", "2", "--grid", "2"], "no --grid"),
        (["--ranks", "3", "--arg", "in{rank}.npy"], "cannot open"),
        (["--schedules", "2"], "needs --ranks"),
    ],
)
def test_bad_usage(flags, words):
    report = tilecheck("run", "program.mlir", *flags)
    assert report["verdict"] == "error"
    assert words in report["message"]


def test_a_difference_names_its_rank_and_replays():
    Path("after.mlir").write_text(
        ALLREDUCE.replace("allreduce addi %w", "broadcast %w root %c").replace(
            "  dist.", "  %c = arith.constant 0 : index\n  dist."
        )
    )
    Path("program.mlir").write_text("func.func @f(%w: !dist.tensor<3xi32>) {\n  return\n}")
    report = tilecheck("diff", "program.mlir", "after.mlir", "--ranks", "2", "--arg", "in{rank}.npy", "--save", "saved")
    assert report["message"].startswith("rank1/arg0[0] is 1, was 10")
    assert tilecheck("diff", "saved")["message"].splitlines()[0] == report["message"].splitlines()[0]


def test_under_an_outside_launcher():
    launcher = [
        f"{os.environ['TILECHECK_MPI']}/bin/mpiexec",
        "-launcher",
        "fork",
        "-hosts",
        "127.0.0.1",
        "-localhost",
        "127.0.0.1",
    ]
    local = {"UCX_TLS": "self,sm", "FI_PROVIDER": "tcp", "FI_TCP_IFACE": "lo"}
    command = ["tilecheck", *ON_MPI, "--arg", "in{rank}.npy", "--out", "out"]
    subprocess.run([*launcher, "-n", "2", *command], env=os.environ | local, stdin=subprocess.DEVNULL, check=True)
    assert_sums_written()


def test_ranks_that_share_no_memory(monkeypatch):
    monkeypatch.setenv("MPIR_CVAR_NOLOCAL", "1")
    assert tilecheck(*ON_MPI, "--arg", "in{rank}.npy", "--out", "out")["verdict"] == "ok"
    assert_sums_written()


def test_debians_names_come_first(monkeypatch, tmp_path):
    installed, prefix = Path(os.environ["TILECHECK_MPI"]), tmp_path / "usr"
    (prefix / "bin").mkdir(parents=True)
    (prefix / "lib").mkdir()
    (prefix / "lib/x86_64-linux-gnu").symlink_to(installed / "lib")
    for name, command in [("mpiexec.mpich", f'exec {installed}/bin/mpiexec "$@"'), ("mpiexec", "exit 1")]:
        (prefix / "bin" / name).write_text(f"#!/bin/sh\n{command}\n")
        (prefix / "bin" / name).chmod(0o755)
    monkeypatch.setenv("TILECHECK_MPI", str(prefix))
    assert tilecheck(*ON_MPI, "--arg", "in{rank}.npy", "--out", "out")["verdict"] == "ok"
    assert_sums_written()


def test_missing_mpi_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("TILECHECK_MPI", str(tmp_path))
    done = subprocess.run(["tilecheck", *ON_MPI], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (3, 1)
    assert "needs MPICH" in done.stderr


def test_a_hang_meets_the_time_limit():
    Path("program.mlir").write_text(WAIT_FOR)
    report = tilecheck(*ON_MPI, "--arg", "0", "--timeout", "2")
    assert report["verdict"] == "unchecked"
    assert "over 2 seconds" in report["message"]
    wait_until(lambda: not job_processes())


def test_one_ranks_fault_stops_the_others():
    Path("program.mlir").write_text(WAIT_FOR)
    for rank, peer in enumerate([1, 7]):
        np.save(f"peer{rank}.npy", np.int64(peer))
    report = tilecheck(*ON_MPI, "--arg", "peer{rank}.npy")
    assert (report["verdict"], report["message"]) == ("undefined", "rank 1: a peer is outside the domain")
    wait_until(lambda: not job_processes())


def runs_compiled_code(process, parent):
    """That happens on a second thread, in a child of a rank's process. The child that runs LLVM has one thread."""
    try:
        names = {Path(f"/proc/{each}/comm").read_text() for each in (process, parent)}
        return names == {"tilecheck\n"} and len(os.listdir(f"/proc/{process}/task")) > 1
    except OSError:
        return False


def running_ranks():
    processes = job_processes()
    return [child for child, parent in processes.items() if parent in processes and runs_compiled_code(child, parent)]


@pytest.mark.parametrize("victim", ["a rank", "the command"])
def test_a_death_leaves_no_process(victim):
    Path("program.mlir").write_text(WAIT_FOR)
    with subprocess.Popen(["tilecheck", *ON_MPI, "--arg", "0", "--json"], stdout=subprocess.PIPE) as run:
        wait_until(lambda: len(running_ranks()) == 2)
        os.kill(running_ranks()[0] if victim == "a rank" else run.pid, signal.SIGKILL)
        wait_until(lambda: not job_processes())
        if victim == "a rank":
            assert "stopped from outside" in json.loads(run.communicate()[0])["message"]


def test_code_generation_needs_explicit_contexts():
    Path("program.mlir").write_text("""func.func @f(%w: !dist.tensor<4xf32>, %peer: index) {
      %t = dist.remote_load %w[%peer] strides [1] from %peer : !dist.tensor<4xf32> -> vector<4xf32>
      dist.tile_put %t, %w[%peer] strides [1] : vector<4xf32>, !dist.tensor<4xf32>
      return
    }""")
    command = ["tilecheck", "opt", "program.mlir", "--passes", "cse", "--emit", "llvm"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 3
    assert "no explicit context" in done.stderr
