"""Makes the bundle once. Its PTX goes through ptxas, and runs on the simulator that stands in for the driver."""

import json
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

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


def run(*command, device="80"):
    environment = {"PATH": "/usr/bin:/bin", "LD_LIBRARY_PATH": str(MOCK), "MOCK_CUDA_DEVICE": device}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_it_is_small_and_needs_only_the_c_library(root):
    assert sum(path.stat().st_size for path in root.rglob("*")) < 60e6
    for program in (root / "bin").iterdir():
        libraries = re.findall(r"(\S+) => (\S+)", run("ldd", program).stdout)
        outside = {name.partition(".")[0] for name, path in libraries if not path.startswith(str(root))}
        assert libraries
        assert outside <= {"libc", "libm", "libdl", "libpthread", "librt"}
    assert json.loads(run(root / "bin/tilecheck", "--version", "--json").stdout)["llvm"] is None


def test_ptxas_accepts_every_program(root):
    files = sorted(root.rglob("program.ptx"))
    assert len(files) > 100
    for file in files:
        subprocess.run(["ptxas", "-O0", "-arch", "sm_80", file, "-o", root.parent / "cubin"], check=True)


def test_every_case_passes_on_the_simulator(root):
    done = run(root / "run")
    count = len(list(root.glob("cases/*/*")))
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"{count} the same, 0 moved" in done.stdout
    assert f"{count} of {count} passed" in done.stdout


def test_a_wrong_instruction_is_found(root, tmp_path):
    case = Path(shutil.copytree(root / "cases/triton/softmax", tmp_path / "softmax"))
    (case / "program.ptx").write_text((case / "program.ptx").read_text().replace("add.rn.f32", "sub.rn.f32"))
    done = run(root / "bin/device_suite", "check", case)
    assert done.returncode == 1
    assert "softmax: differs" in done.stdout


def test_with_no_device_nothing_passes(root):
    done = run(root / "bin/device_suite", "check", root / "cases/triton/softmax", device="0")
    assert (done.returncode, done.stdout) == (3, "")
    assert "there is no CUDA device" in done.stderr


def test_it_times_a_kernel(root, tmp_path):
    kernel = Path(shutil.copytree(root / "timed/vec_add_4m_f32", tmp_path / "add"))
    launch = {"entry": "vec_add", "grid": [2], "args": [{"shape": [2000], "type": "f32"}] * 3 + [2000]}
    (kernel / "case.json").write_text(json.dumps(launch))
    assert re.search(r"add: [\d.]+ us\n1 of 1 passed", run(root / "bin/device_suite", "time", kernel).stdout)
    launch["args"][-1] = 2001
    (kernel / "case.json").write_text(json.dumps(launch))
    assert "of arg2, which has 8000" in run(root / "bin/device_suite", "time", kernel).stdout
