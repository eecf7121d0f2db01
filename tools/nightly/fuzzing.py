"""The night's fuzz run. What it finds is kept, and checked on every later night like any other case."""

import shutil
import tempfile
from pathlib import Path

from . import execute
from .records import FINDINGS, Check, Result


def judge_finding(root: Path, folder: Path, target: str) -> Result:
    arguments = ("diff", str(folder), "--on", target)
    return execute.judge(root, Check(f"{FINDINGS}/{folder.name}", target, arguments))


def run(root: Path, state: Path, target: str, seed: int, seconds: float) -> list[Result]:
    kept = state / FINDINGS / target
    kept.mkdir(parents=True, exist_ok=True)
    results = {folder.name: judge_finding(root, folder, target) for folder in sorted(kept.iterdir())}
    if seconds == 0:
        return list(results.values())

    check = Check("fuzz", target, ("fuzz", "--on", target, "--seed", str(seed), "--seconds", f"{seconds:g}"))
    with tempfile.TemporaryDirectory(dir=state) as scratch:
        report = execute.call(root, [*check.arguments, "--out", scratch], seconds + execute.TIME_LIMIT_SECONDS)
        # The fuzzer names a folder after the fault, so one that is found again is not counted twice.
        found = [Path(finding["folder"]) for finding in report.get("findings", []) if "folder" in finding]
        for folder in found:
            if folder.name not in results or results[folder.name].is_clean:
                shutil.rmtree(kept / folder.name, ignore_errors=True)
                results[folder.name] = judge_finding(root, folder.rename(kept / folder.name), target)

    # The run itself fails only for what no failing case stands for.
    unexplained = len(report.get("findings", [])) - sum(not results[folder.name].is_clean for folder in found)
    if report.get("compared") and not unexplained:
        return [*results.values(), Result(check, "ok", {})]
    messages = [finding["message"] for finding in report.get("findings", [])]
    message = report.get("message") or "\n".join(messages) or "no program was compared"
    return [*results.values(), Result(check, report["verdict"], {"message": message})]
