"""Writes case folders, in the format of docs/reference/formats.md."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tilecheck import _arrays


def write_case(
    folder: Path,
    program: str,
    arguments: Sequence[_arrays.Argument],
    *,
    entry: str | None = None,
    grid: int | Sequence[int] | None = None,
    ranks: int | None = None,
) -> None:
    folder.mkdir()
    (folder / "program.mlir").write_text(program, encoding="utf-8")
    args = _arrays.write_arguments(folder, arguments, ranks)
    sizes = None if grid is None else np.atleast_1d(grid).tolist()
    fields = {"version": 1, "entry": entry, "grid": sizes, "ranks": ranks, "args": args}
    description = {key: value for key, value in fields.items() if value is not None}
    (folder / "case.json").write_text(json.dumps(description, indent=1) + "\n")
