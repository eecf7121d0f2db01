"""Runs the tests in with_torch under a Python that has PyTorch and torch-mlir."""

import os
import subprocess
from pathlib import Path

import pytest


def test_the_modules(tmp_path):
    python = Path(Path("external/triton_environment/prefix").read_text().strip()) / "bin/python"
    # That environment has no pytest. The toolchain's is pure Python, so it serves.
    packages = Path(pytest.__file__).parent.parent
    for name in ("pytest", "_pytest", "py.py", "pluggy", "iniconfig", "pygments", "packaging"):
        (tmp_path / name).symlink_to(packages / name)
    path = [Path("tools/python").absolute(), Path("external/torch_mlir/prefix").read_text(), tmp_path]
    command = [python, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "tools/python/tests/with_torch/modules.py"]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))}
    ended = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stdout + ended.stderr
