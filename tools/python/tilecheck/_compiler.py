"""Our compiler: `opt`, and the lists of its passes and pipelines."""

import dataclasses
from collections.abc import Sequence
from typing import Literal

from tilecheck import _process
from tilecheck._process import Program
from tilecheck._result import refusal

_EXIT_UNCHECKED = 3


@dataclasses.dataclass(frozen=True, kw_only=True)
class Pass:
    """A pass, the properties of the IR that it needs, produces and invalidates, and the dialects that it creates."""

    name: str
    summary: str
    needs: list[str]
    produces: list[str]
    invalidates: list[str]
    creates: list[str]
    options: dict[str, str]


def opt(program: Program, passes: str | Sequence[str] = (), *, emit: Literal["mlir", "llvm", "ptx"] = "mlir") -> str:
    """Parses and verifies a program, runs the passes or pipelines on it, and gives its text."""
    __tracebackhide__ = True
    with _process.scratch_folder() as scratch:
        path = _process.program_path(program, scratch / "program.mlir")
        ended = _process.call(["opt", path, *_process.flags(passes=passes or None, emit=emit)], scratch)
    if ended.returncode != 0:
        message = ended.stderr.strip().removeprefix("error: ")
        raise refusal(message, "unchecked" if ended.returncode == _EXIT_UNCHECKED else "error")
    return ended.stdout


def passes() -> dict[str, Pass]:
    """Our compiler's passes, by name."""
    keys = [field.name for field in dataclasses.fields(Pass)]
    return {row["name"]: Pass(**{key: row[key] for key in keys}) for row in _process.report(["passes"])["passes"]}


def pipelines() -> dict[str, list[str]]:
    """The stages of each named pipeline, as `opt` takes them."""
    return {row["name"]: row["passes"] for row in _process.report(["passes"])["pipelines"]}
