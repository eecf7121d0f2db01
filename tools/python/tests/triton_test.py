"""Installs the wheel beside real Triton and PyTorch, and runs the tests in with_triton there."""

import importlib.util
import json
from pathlib import Path

import pytest

from tools.build.console_blocks import check_page, copy_workspace
from tools.python.tests.installation import install


@pytest.fixture(scope="module", params=["oldest", "newest"])
def installed(request, tmp_path_factory):
    environment = Path(Path("external/triton_environment/prefix").read_text().strip())
    installation = install(tmp_path_factory.mktemp("triton"), environment / "bin/python")
    if request.param == "oldest":
        installation.variables["TRITON_PTXAS_PATH"] = str(environment / "bin/ptxas")
    else:
        installation.variables["PYTHONPATH"] = Path("external/newest_triton/prefix").read_text()
        installation.variables["TRITON_DEFAULT_FP_FUSION"] = "1"  # Triton warns if it is not set.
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


def run_plugin(installed, folder, *words):
    """Gives the output, having checked that just the tests named test_wrong have failed."""
    ended = installed.run(
        "pytest", *words, "--tilecheck-triton", "--rootdir=.", "-qrA", cwd=folder, TRITON_INTERPRET="1"
    )
    lines = [line.split() for line in ended.stdout.splitlines() if line.startswith(("PASSED", "FAILED", "XFAIL"))]
    assert lines and "ERROR" not in ended.stdout, ended.stdout
    for outcome, name, *_ in lines:
        expected = "FAILED" if "test_wrong" in name else "XFAIL" if "test_accepted" in name else "PASSED"
        assert outcome == expected, ended.stdout
    return ended.stdout


def test_what_libraries_ask_for(installed, folder):
    output = run_plugin(installed, folder, "ecosystem.py", "--tilecheck-gpu=sm_80")
    assert "2 failed, 9 passed, 1 xfailed" in output and "launched no Triton kernel" in output


def test_amd(installed, folder):
    output = run_plugin(installed, folder, "unchanged.py", "-k", "backward or tuning", "--tilecheck-gpu=gfx942")
    assert "Triton launches: 5 identical\n" in output


def test_one_configuration_and_no_passes(installed, folder):
    flags = ["--tilecheck-one-config", "--tilecheck-no-passes"]
    assert "Triton launches: 1 ok\n" in run_plugin(installed, folder, "unchanged.py", "-k", "tuning", *flags)


def test_a_session_without_a_launch_is_no_pass(installed, folder):
    ended = installed.run("pytest", "unchanged.py", "-k", "nothing_to_add", "--tilecheck-triton", "-q", cwd=folder)
    assert ended.returncode == pytest.ExitCode.NO_TESTS_COLLECTED and "nothing was checked" in ended.stdout


def test_the_flag(installed, folder):
    output = run_plugin(installed, folder, "unchanged.py", "--tilecheck-gpu=sm_80", "--tilecheck-save=saved")
    assert "1 unchecked, 2 undefined" in output and "3 failed, 6 passed" in output

    case = folder / "saved/unchanged.py.test_wrong_mask/1-add"
    assert json.loads(installed.run("tilecheck", "run", case, "--json").stdout)["kind"] == "out-of-bounds"


@pytest.mark.parametrize("page", ["start/tutorial.md", "guides/triton-kernels.md"])
def test_the_manual(installed, page, tmp_path):
    check_page(Path("docs", page), tmp_path, installed.variables)
