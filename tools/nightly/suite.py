"""Lists a night's checks."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from .records import KERNEL_TARGETS, Check, NightlyError


def case_folders(suite: Path) -> list[Path]:
    return sorted(description.parent for description in suite.glob("**/case.json"))


def is_compiled(folder: Path) -> bool:
    try:
        case = json.loads((folder / "case.json").read_text())
    except ValueError:
        return True  # tilecheck then says what is wrong with it, and the check fails.
    return "undefined" not in case and not case.get("interpreter_only")


def kernel_checks(name: str, folder: Path) -> Iterator[Check]:
    for target in KERNEL_TARGETS:
        yield Check(name, target, ("diff", str(folder), "--on", target))


def write_cases(root: Path, suite: str, state: Path) -> list[Path]:
    """Run the script that makes a suite's arrays. They stay, for the commands that replay a failure."""
    script = root / "conformance" / suite / "cases.py"
    if not script.exists():
        return []
    if subprocess.run([sys.executable, "-B", script, state / "cases" / suite]).returncode != 0:
        raise NightlyError(f"{script} failed")
    folders = case_folders(state / "cases" / suite)
    return [folder for folder in folders if (script.parent / folder.name).is_dir()]


def stored_checks(root: Path) -> Iterator[Check]:
    suites = root / "conformance/suites"
    for folder in case_folders(suites):
        name = str(folder.relative_to(suites))
        yield Check(name, "interpreter", ("golden", name))
        if is_compiled(folder):
            yield from kernel_checks(name, folder.relative_to(root))
    for folder in case_folders(root / "conformance/full_size"):
        yield from kernel_checks(f"full_size/{folder.name}", folder.relative_to(root))


def log_checks(root: Path) -> Iterator[Check]:
    """Logs of correct pipelines. One that has its PTX is followed to that step. The inputs are generated."""
    for folder in case_folders(root / "conformance/logs/right"):
        case = folder.relative_to(root)
        description = json.loads((folder / "case.json").read_text())
        # A latent fault shows on generated inputs.
        if "latent" in description:
            continue
        words = ["diff", "--entry", description["entry"]]
        for flag, pattern in (([], "program.mlir"), (["--log"], "passes*"), (["--ptx"], "*.ptx*")):
            words += [word for file in folder.glob(pattern) for word in (*flag, str(case / file.name))]
        yield Check(f"logs/{folder.name}", "interpreter", tuple(words))


def model_checks(root: Path, state: Path, pattern: str) -> Iterator[Check]:
    """Interpreting a model after each pass would take hours, so the compiler counts as one step."""
    names = [f"whole_models/{folder.name}" for folder in (root / "conformance/whole_models").glob("*/")]
    # Their weights take a while to write.
    if not any(fnmatchcase(name, pattern) for name in names):
        return
    for folder in write_cases(root, "whole_models", state):
        name = f"whole_models/{folder.name}"
        yield Check(name, "interpreter", ("run", str(folder)))
        for target in KERNEL_TARGETS:
            yield Check(name, target, ("diff", str(folder), "--passes", "dce", "--on", target))


def written_checks(root: Path, state: Path) -> Iterator[Check]:
    cases = state / "cases/distributed"
    for folder in write_cases(root, "distributed", state):
        name = str(folder.relative_to(cases))
        golden = ("golden", name, "--cases", str(cases), "--goldens", "golden/distributed")
        yield Check(f"distributed/{name}", "interpreter", golden)
        yield Check(f"distributed/{name}", "mpi", ("diff", str(folder), "--on", "cpu"))


def this_shard(checks: list[Check]) -> list[Check]:
    if status_file := os.environ.get("TEST_SHARD_STATUS_FILE"):
        Path(status_file).touch()
    index, count = os.environ.get("TEST_SHARD_INDEX", "0"), os.environ.get("TEST_TOTAL_SHARDS", "1")
    if not (index.isdecimal() and count.isdecimal() and int(index) < int(count)):
        raise NightlyError("TEST_SHARD_INDEX must be a number below TEST_TOTAL_SHARDS")
    return checks[int(index) :: int(count)]


def list_checks(root: Path, state: Path, targets: list[str], pattern: str) -> list[Check]:
    every = [*stored_checks(root), *log_checks(root), *written_checks(root, state), *model_checks(root, state, pattern)]
    checks = [check for check in every if check.target in targets and fnmatchcase(check.name, pattern)]
    if not checks:
        raise NightlyError(f"no case matches '{pattern}' on {', '.join(targets)}")
    return this_shard(checks)
