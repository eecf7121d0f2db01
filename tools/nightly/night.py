"""Runs one night: the checks, the record, and the reports."""

import sys
from collections import Counter
from pathlib import Path

from . import dashboard, execute, fuzzing, junit, suite
from .changes import Change, Finding, comparable_times, compare
from .history import History
from .records import KERNEL_TARGETS, TARGETS, Check, Night, Result
from .text import headline


def run_check(root: Path, history: History, night: Night, check: Check) -> Result:
    result = execute.judge(root, check)
    if result.is_clean and check.target != "interpreter":
        result.seconds = execute.measure(root, check, comparable_times(night, history.past(*check.key)))
    print(f"{check.name} on {check.target}: {result.verdict}", file=sys.stderr)
    return result


def print_summary(findings: list[Finding], absent_targets: list[str]) -> None:
    for finding in findings:
        check = finding.result.check
        if finding.change != Change.PASSING:
            print(f"{finding.change}: {check.name} on {check.target}: {headline(finding)}")
        if finding.change.is_regression:
            print(f"  replay: {check.replay}")
    if absent_targets:
        print(f"not run: {', '.join(absent_targets)}")
    counts = Counter(finding.change for finding in findings)
    print(f"{len(findings)} checks;", ", ".join(f"{counts[change]} {change}" for change in Change if counts[change]))


def run(root: Path, state: Path, history: History, night: Night, pattern: str, fuzz_seconds: float) -> bool:
    """Return whether anything regressed."""
    targets = night.targets.split(",")
    results = [run_check(root, history, night, check) for check in suite.list_checks(root, state, targets, pattern)]
    fuzzed = [target for target in KERNEL_TARGETS if target in targets]
    for target in fuzzed:
        results += fuzzing.run(root, state, target, night.seed, fuzz_seconds / len(fuzzed))
    return record(state, history, night, results)


def record(state: Path, history: History, night: Night, results: list[Result]) -> bool:
    """Return whether anything regressed."""
    findings = [compare(night, result, history.past(*result.check.key)) for result in results]

    # The reports come first: a failure that was recorded but never shown would not be new tomorrow.
    absent_targets = [target for target in TARGETS if target not in night.targets.split(",")]
    with history.adding(night, results):
        junit.write(state / "junit.xml", findings, absent_targets)
        dashboard.write(state / "index.html", night, findings, absent_targets, history.tallies())
        print_summary(findings, absent_targets)
    return any(finding.change.is_regression for finding in findings)
