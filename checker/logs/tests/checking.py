"""Runs tilecheck and mlir-opt for the tests."""

import json
import subprocess
from pathlib import Path
from typing import Any

EXIT_CODES = {"ok": 0, "identical": 0, "rounding": 0, "differs": 1, "undefined": 1, "error": 2, "unchecked": 3}


def tilecheck(*arguments: object, stdin: bytes | None = None) -> dict[str, Any]:
    """Return the JSON report, once its verdict has been held against the exit code."""
    command = ["tilecheck", *map(str, arguments), "--json"]
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    assert done.stdout, done.stderr.decode(errors="replace")
    report: dict[str, Any] = json.loads(done.stdout)
    assert done.returncode == EXIT_CODES[report["verdict"]], done.stderr.decode(errors="replace")
    return report


def mlir_opt(program: Path, pipeline: str, *flags: str) -> str:
    """Return the log, followed by the result, as `2>&1` leaves them."""
    command = ["mlir-opt", str(program), f"--pass-pipeline=builtin.module({pipeline})", *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True).stdout


def write(path: Path, text: str) -> Path:
    path.write_text(text)
    return path
