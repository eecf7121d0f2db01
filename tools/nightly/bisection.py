"""Finds the commit at which a check began to fail, in a worktree of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

from . import execute
from .machine import git
from .records import Check, NightlyError, Past

VERDICT_MARK = "first bad commit"


def failing_range(past: Past) -> tuple[str | None, str | None]:
    """Return the commit of the last night that passed, and that of the night after it."""
    good = bad = None
    for night, result in past:
        if result.is_clean:
            good, bad = night.revision, None
        elif bad is None and not result.is_flaky:
            bad = night.revision
    return good, bad


def mark_of(tree: Path, check: Check) -> str:
    try:
        execute.build(tree)
    except NightlyError:
        return "skip"
    result = execute.judge(tree, check)
    if result.is_clean:
        return "good"
    # `error` is what a commit says that lacks the case or a flag.
    return "skip" if result.is_flaky or result.verdict == "error" else "bad"


def search(tree: Path, check: Check, good: str, bad: str) -> str:
    for commit, expected in ((bad, "bad"), (good, "good")):
        git(tree, "checkout", "--quiet", "--detach", commit)
        if (mark := mark_of(tree, check)) != expected:
            raise NightlyError(
                f"{commit[:12]} should be {expected}, and today it is '{mark}'. "
                "The cause may lie outside the commits: in the driver, the machine, or uncommitted changes."
            )
    progress = git(tree, "bisect", "start", bad, good)
    while VERDICT_MARK not in progress.partition("\n")[0]:
        print(progress, file=sys.stderr)
        progress = git(tree, "bisect", mark_of(tree, check))
    return progress


def bisect(root: Path, past: Past, good: str | None, bad: str | None) -> str:
    """Return what git says of the first bad commit."""
    last_good, first_bad = failing_range(past)
    good, bad = good or last_good, bad or first_bad
    if bad is None:
        raise NightlyError("the check is not failing; name a commit where it does with --bad")
    if good is None:
        raise NightlyError("the check has never passed; name a commit where it does with --good")
    good, bad = (git(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}") for name in (good, bad))
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        git(root, "worktree", "add", "--quiet", "--detach", str(tree), bad)
        try:
            return search(tree, past[-1][1].check, good, bad)
        finally:
            subprocess.run([tree / "tools/bazel", "clean", "--expunge"], cwd=tree)
            git(root, "worktree", "remove", "--force", str(tree))
