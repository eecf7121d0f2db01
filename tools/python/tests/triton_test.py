"""Installs the wheel beside real Triton and PyTorch, and runs the tests in with_triton there."""

import importlib.util
import json
from pathlib import Path

import pytest

from tools.build.console_blocks import check_page, copy_workspace
from tools.python.tests.installation import install


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    environment = Path(Path("external/triton_environment/prefix").read_text().strip())
    installation = install(tmp_path_factory.mktemp("triton"), environment / "bin/python")
    installation.variables["TRITON_PTXAS_PATH"] = str(environment / "bin/ptxas")
    # That environment has no pytest. The toolchain's is pure Python, so it serves.
    [packages] = installation.prefix.glob("lib/python*/site-packages")
    for name in ("pytest", "_pytest", "py", "pluggy", "iniconfig", "pygments"):
        origin = Path(importlib.util.find_spec(name).origin)
        origin = origin.parent if origin.name == "__init__.py" else origin
        (packages / origin.name).symlink_to(origin)
    return installation


@pytest.fixture
def folder(tmp_path):
    copy_workspace(Path("tools/python/tests/with_triton"), tmp_path)
    return tmp_path


def test_the_functions(installed, folder):
    ended = installed.run("pytest", "-q", "functions.py", "device.py", "tensors.py", cwd=folder)
    assert ended.returncode == 0, ended.stdout


def test_the_flag(installed, folder):
    flags = ["--tilecheck-triton", "--tilecheck-gpu=sm_80", "--tilecheck-save=saved", "--rootdir=.", "-qrA"]
    ended = installed.run("pytest", "unchanged.py", *flags, cwd=folder, TRITON_INTERPRET="1")
    lines = [line.split() for line in ended.stdout.splitlines() if line.startswith(("PASSED", "FAILED"))]
    assert len(lines) == (folder / "unchanged.py").read_text().count("\ndef test_"), ended.stdout
    for outcome, name, *_ in lines:
        assert outcome == ("FAILED" if "test_wrong" in name else "PASSED"), ended.stdout
    assert "1 unchecked, 2 undefined" in ended.stdout

    case = folder / "saved/unchanged.py.test_wrong_mask/1-add"
    assert json.loads(installed.run("tilecheck", "run", case, "--json").stdout)["kind"] == "out-of-bounds"


def test_the_manual(installed, tmp_path):
    check_page(Path("docs/triton-kernels.md"), tmp_path, installed.variables)
