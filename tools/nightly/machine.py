"""Describes the checkout and the machine on which a night runs."""

import os
import platform
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

from . import execute
from .records import TARGETS, Night, NightlyError


def git(root: Path, *arguments: str) -> str:
    environment = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(["git", *arguments], cwd=root, env=environment, capture_output=True, errors="replace")
    if done.returncode != 0:
        raise NightlyError(f"git {arguments[0]}: {(done.stdout + done.stderr).strip()}")
    return done.stdout.strip()


def cpu_name() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return model[1] if model else platform.machine()


def describe(root: Path, targets: list[str] | None, seed: int | None) -> Night:
    """The defaults are the targets that are present, and the date for a seed."""
    version = execute.call(root, ["--version"])
    if "targets" not in version:
        raise NightlyError(f"tilecheck does not start: {version.get('message')}")
    now = datetime.now(UTC)
    return Night(
        started=now.isoformat(timespec="seconds"),
        revision=git(root, "rev-parse", "HEAD"),
        is_dirty=bool(git(root, "status", "--porcelain")),
        seed=int(now.strftime("%Y%m%d")) if seed is None else seed,
        cpu=cpu_name(),
        cores=len(os.sched_getaffinity(0)),
        gpu=version.get("gpu"),
        driver=version.get("driver"),
        llvm=version.get("llvm"),
        targets=",".join(target for target in TARGETS if target in (targets or version["targets"])),
    )
