"""Builds the wheel from Bazel's outputs, and installs it in a fresh virtual environment."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tools.build.console_blocks import copy_workspace


@dataclass
class Installation:
    wheel: Path
    prefix: Path
    variables: dict

    def run(self, *command, cwd=None, **variables):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, cwd=cwd or self.prefix, env=self.variables | variables, **streams)


def install(folder, python=sys.executable):
    """Tests have no network, so NumPy and the other dependencies come from the base of the virtual environment."""
    source, prefix = folder / "source", folder / "venv"
    copy_workspace(Path.cwd(), source)
    variables = os.environ | {"TILECHECK_BAZEL_BIN": str(source)}
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, env=variables, check=True)
    [wheel] = source.glob("dist/*.whl")
    subprocess.run([python, "-m", "venv", "--without-pip", "--system-site-packages", prefix], check=True)
    pip = [prefix / "bin/python", "-m", "pip", "--no-cache-dir"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", wheel], check=True)
    launcher = prefix / "bin/pytest"
    launcher.write_text('#!/bin/sh\nexec python -m pytest "$@"\n')
    launcher.chmod(0o755)
    # Nothing here leads to the checkout, to Bazel or to the toolchain.
    return Installation(wheel, prefix, {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(prefix), "COLUMNS": "120"})
