"""Runs the tests in with_jax under a Python that has JAX."""

import os
import subprocess
from pathlib import Path


def test_the_functions():
    python = Path(Path("external/jax_environment/prefix").read_text().strip()) / "bin/python"
    command = [python, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "tools/python/tests/with_jax/functions.py"]
    variables = os.environ | {"PYTHONPATH": str(Path("tools/python").absolute()), "JAX_PLATFORMS": "cpu"}
    variables["JAX_NUM_CPU_DEVICES"] = "4"
    ended = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stdout + ended.stderr
