"""Runs checks with a checkout's tilecheck."""

import json
import os
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .changes import is_slower
from .records import CLEAN_VERDICTS, PROGRAM, Check, NightlyError, Report, Result

TIME_LIMIT_SECONDS = 3600
RETRIES = 2
REPEATS = 10
VERDICT_OF_EXIT_CODE = {0: "identical", 1: "differs", 2: "error", 3: "unchecked"}


def build(root: Path) -> None:
    if subprocess.run([root / "tools/bazel", "build", "//tools:tilecheck"], cwd=root).returncode != 0:
        raise NightlyError(f"{root}: tilecheck does not build")


def call(root: Path, arguments: Sequence[str], seconds: float = TIME_LIMIT_SECONDS) -> Report:
    """Return tilecheck's report. A process that dies or hangs gets one too."""
    # `golden` has no report but its exit code and its text.
    has_report = arguments[0] != "golden"
    command = [str(root / PROGRAM), *arguments, *(["--json"] if has_report else [])]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=root, stdout=pipe, stderr=pipe, start_new_session=True) as process:
        try:
            output, errors = (stream.decode(errors="replace") for stream in process.communicate(timeout=seconds))
        except subprocess.TimeoutExpired:
            return {"verdict": "hang", "message": f"tilecheck did not finish in {seconds:.0f} seconds"}
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if process.returncode in VERDICT_OF_EXIT_CODE:
        if not has_report:
            return {"verdict": VERDICT_OF_EXIT_CODE[process.returncode], "message": output + errors}
        try:
            return dict(json.loads(output))
        except ValueError:
            pass
    return {"verdict": "crash", "message": f"tilecheck ended with status {process.returncode}\n{errors[-4000:]}"}


def judge(root: Path, check: Check) -> Result:
    """Run a check, and again if it fails: one that then passes is flaky, and keeps its failure's report."""
    report = call(root, check.arguments)
    error = max((step.get("largest_move", 0.0) for step in report.get("steps", [])), default=None)
    if report["verdict"] in CLEAN_VERDICTS:
        return Result(check, report["verdict"], {}, error=error)
    retries = 0 if report["verdict"] == "hang" else RETRIES
    is_flaky = any(call(root, check.arguments)["verdict"] in CLEAN_VERDICTS for _ in range(retries))
    return Result(check, report["verdict"], report, is_flaky, error)


def measure(root: Path, check: Check, earlier_times: list[float]) -> float | None:
    """Return the kernel's best time. A slow one is taken again, in case the machine was busy."""
    case, target = check.arguments[1], check.arguments[check.arguments.index("--on") + 1]
    arguments = ["run", case, "--on", target, "--repeat", str(REPEATS)]
    times: list[float] = []
    for _ in range(1 + RETRIES):
        report = call(root, arguments)
        if report["verdict"] != "ok":
            break
        times.append(report["seconds"])
        if not is_slower(min(times), earlier_times):
            break
    return min(times, default=None)
