"""Checks a case that `tilecheck reduce` wrote."""

import json
import subprocess
from pathlib import Path


def require(exit_code: int, *arguments: str | Path) -> None:
    done = subprocess.run(["tilecheck", *arguments], capture_output=True, text=True, check=False)
    assert done.returncode == exit_code, f"{done.args} exited with {done.returncode}:\n{done.stdout}{done.stderr}"


def check_case(folder: Path, *flags: str | Path) -> None:
    """Our own passes must now be right. An outside command is not run: its recorded output must still be caught."""
    case = json.loads((folder / "case.json").read_text())
    if (folder / "after.mlir").exists():
        require(1, "diff", folder)
    # Against itself, since `run` would reject poison that the reduction has kept in an output.
    require(0, "diff", folder, folder / "program.mlir")
    if "with" not in case:
        target = ["--on", case["on"]] if case.get("on") == "cpu" else []
        require(0, "diff", folder, "--passes", case.get("passes", "default"), *target, *flags)
