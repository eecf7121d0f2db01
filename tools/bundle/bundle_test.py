"""Makes the bundle once. Its PTX goes through ptxas, and runs on the simulator that stands in for the driver."""

import base64
import gzip
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tools.bundle import bundle

MOCK = Path("compiler/runtime/tests/mock_cuda").absolute()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    bundle.write(folder / "bundle.tar.gz")
    with tarfile.open(folder / "bundle.tar.gz") as tar:
        tar.extractall(folder, filter="data")
    return folder / bundle.NAME


def run(*command, device="80", cwd=None, **variables):
    """Nothing here leads to the toolchain, unless PYTHON is given."""
    environment = {"PATH": "/usr/bin:/bin", "LD_LIBRARY_PATH": str(MOCK), "MOCK_CUDA_DEVICE": device} | variables
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True, check=False)


def visit(root, folder, *patterns, python=sys.executable, flags=(), **variables):
    """Gives the exit code, and the results by name and target."""
    words = [word for pattern in patterns for word in ("--only", pattern)]
    done = run(root / "run", *words, *flags, cwd=folder, PYTHON=python, **variables)
    results = json.loads((folder / "results.json").read_text())["results"]
    return done.returncode, {(result["name"], result["target"]): result for result in results}


def verdicts(results, target):
    return {result["verdict"] for result in results.values() if result["target"] == target}


@pytest.fixture
def copy(root, tmp_path):
    """With a vector add that is small enough to time on the simulator."""
    copy = Path(shutil.copytree(root, tmp_path / "a copy"))
    path = copy / "timed/vec_add_4m_f32/case.json"
    launch = {"grid": [2], "args": [{"shape": [2000], "type": "f32"}] * 3 + [2000]}
    path.write_text(json.dumps(json.loads(path.read_text()) | launch))
    return copy


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_it_is_small_and_needs_only_the_c_library(root):
    assert (root.parent / "bundle.tar.gz").stat().st_size < 50e6
    for program in (root / "bin").iterdir():
        libraries = re.findall(r"(\S+) => (\S+)", run("ldd", program).stdout)
        outside = {name.partition(".")[0] for name, path in libraries if not path.startswith(str(root))}
        assert libraries
        assert outside <= {"libc", "libm", "libdl", "libpthread", "librt"}
    assert json.loads(run(root / "bin/tilecheck", "--version", "--json").stdout)["llvm"] is None


def test_ptxas_accepts_every_program(root):
    files = sorted(root.rglob("*.ptx"))
    assert len(files) > 400
    command = ["ptxas", "-O0", "-arch", "sm_90", "-o"]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda file: subprocess.run([*command, os.devnull, file], check=True), files))


def test_the_suites_and_the_probes_pass_on_the_simulator(root, tmp_path):
    patterns = ["goldens", "triton/*", "tensor/*", "instructions/*", "tensor_cores/*"]
    status, results = visit(root, tmp_path, *patterns, device="90")
    assert status == 0, [result for result in results.values() if result["verdict"] not in ("identical", "rounding")]
    assert verdicts(results, "interpreter") == {"identical"}
    assert verdicts(results, "cuda") | verdicts(results, "ptx") == {"identical", "rounding"}
    assert verdicts(results, "triton") == {"skipped"}
    assert sum(target == "cuda" for _, target in results) == len(list(root.glob("[cp]*/*/*/program.ptx")))
    recorded = gzip.decompress(base64.b64decode(results["instructions/add.s32", "ptx"]["outputs"]["arg0.npy"]))
    a, b = (np.load(root / f"probes/instructions/add.s32/arg{number}.npy") for number in (1, 2))
    assert (np.load(io.BytesIO(recorded)) == a + b).all()


def test_tritons_kernels_are_checked_and_timed_beside_ours(copy, tmp_path):
    python = Path("external/triton_environment/prefix").read_text().strip() + "/bin/python"
    triton = Path("external/newest_triton/prefix").read_text()
    patterns = ["triton/softmax", "triton/matmul_f16_grouped", "tensor_cores/e4m3_o*", "*/vec_add_4m_f32"]
    status, results = visit(copy, tmp_path, *patterns, python=python, device="89", PYTHONPATH=triton)
    assert (status, verdicts(results, "triton")) == (0, {"ok", "identical", "rounding"})
    for target in ("cuda", "triton"):
        timing = results["time/vec_add_4m_f32", target]
        assert timing["seconds"] > 0 and timing["method"] == "graph"
        assert results["full_size/vec_add_4m_f32", target]["verdict"] == "identical"
    assert results["time/vec_add_4m_f32", "pytorch"]["message"] == "PyTorch finds no CUDA device"


def test_it_goes_on_after_each_kind_of_failure(copy, tmp_path):
    probes = copy / "probes/instructions"
    replace_in(copy / "cases/triton/softmax/program.ptx", "add.rn.f32", "sub.rn.f32")
    replace_in(copy / "timed/vec_add_4m_f32/program.ptx", "add.rn.f32", "sub.rn.f32")
    replace_in(probes / "add.rn.f32/kernel.ptx", "add.rn.f32", "add.rz.f32")
    replace_in(probes / "add.rn.f64/kernel.ptx", "[%place0]", "[%place0+99999999]")
    replace_in(probes / "add.rp.f32/kernel.ptx", "ret;", "again: bra again;")
    (probes / "add.rp.f64/arg1.npy").unlink()
    patterns = ["triton/softmax", "full_size/vec_add*", "instructions/add.r[npz].f[36]?"]
    status, results = visit(copy, tmp_path, *patterns, flags=["--seconds", "50"])
    assert status == 1
    assert {name: result["verdict"] for (name, target), result in results.items() if target != "triton"} == {
        "triton/softmax": "differs",
        "full_size/vec_add_4m_f32": "differs",
        "instructions/add.rn.f32": "differs",
        "instructions/add.rn.f64": "undefined",
        "instructions/add.rp.f32": "unchecked",
        "instructions/add.rp.f64": "crash",
        "instructions/add.rz.f32": "identical",
        "instructions/add.rz.f64": "identical",
    }


def test_what_time_leaves_out_is_unchecked(root, tmp_path):
    status, results = visit(root, tmp_path, "triton/softmax", flags=["--seconds", "0"])
    assert (status, verdicts(results, "cuda")) == (3, {"unchecked"})


def test_with_no_device_nothing_passes(root, tmp_path):
    done = run(root / "run", device="0", cwd=tmp_path, PYTHON=sys.executable)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (3, "", [])
    assert "there is no CUDA device" in done.stderr


def test_without_python_our_own_kernels_still_run(copy):
    for folder in [*copy.glob("cases/*/*"), *copy.glob("timed/*")]:
        if folder.name not in ("vec_add", "row_sum_cancelling", "vec_add_4m_f32"):
            shutil.rmtree(folder)
            (copy / "golden" / folder.parent.name / f"{folder.name}.golden").unlink(missing_ok=True)
    assert "2 of 2 passed" in run(copy / "run", PYTHON="absent").stdout
    assert re.search(r"f32: [\d.]+ us\n1 of 1 passed", run(copy / "run", "time", PYTHON="absent").stdout)


def test_the_nightly_history_imports_the_results(copy, tmp_path):
    def add(status):
        command = [sys.executable, "-B", "-m", "tools.nightly", ".", tmp_path, "--import", tmp_path / "results.json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    visit(copy, tmp_path, "triton/softmax", "time/vec_add*")
    assert "2 checks; 2 passing" in add(0)
    assert "has these results already" in add(2)
    replace_in(copy / "cases/triton/softmax/program.ptx", "add.rn.f32", "sub.rn.f32")
    visit(copy, tmp_path, "triton/softmax", device="90")
    replace_in(tmp_path / "results.json", '"started": "2', '"started": "3')
    assert "new failure: bundle/triton/softmax on cuda: differs" in add(1)
    replace_in(tmp_path / "results.json", '"cores"', '"cars"')
    assert "'cores' is missing" in add(2)
