"""`run` and `diff`."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from tilecheck import _arrays, _process
from tilecheck._arrays import Argument
from tilecheck._process import Program, flags
from tilecheck._result import Error, Result, from_report, require_clean

if TYPE_CHECKING:
    from typing import Unpack


class Inputs(TypedDict, total=False):
    """The flags that `run` and `diff` share."""

    entry: str | None
    grid: int | Sequence[int] | None
    ranks: int | None
    schedules: int
    schedule: int
    threads: int
    zero_masked_loads: bool
    step_limit: int


def _input_flags(scratch: Path, arguments: Sequence[Argument], inputs: Inputs) -> list[str]:
    if unknown := inputs.keys() - Inputs.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    values = _arrays.write_arguments(scratch, arguments, inputs.get("ranks"))
    words = [f"--arg={scratch / str(value) if str(value).endswith('.npy') else value}" for value in values]
    return words + flags(**inputs)


def _run(scratch: Path, words: list[str], arguments: Sequence[Argument]) -> dict[str, Any]:
    report = _process.report(["run", *words, *flags(out=scratch / "outputs")], scratch)
    return report | {"outputs": _arrays.read_outputs(scratch / "outputs", arguments, report)}


def diff_with_page(scratch: Path, words: list[str]) -> Result:
    page = scratch / "report.html"
    result = from_report(_process.report(["diff", *words, *flags(html=page)], scratch, quiet=True))
    if not page.exists():
        return result
    return dataclasses.replace(result, html=_process.without_folder(page.read_text("utf-8", "replace"), scratch))


def _concluded(result: Result, arguments: Sequence[Argument], ran: dict[str, Any], check: bool) -> Result:
    """`ran` is the report of a run on these arguments, or is empty."""
    __tracebackhide__ = True
    if result.verdict == "error":
        raise Error(result)
    _arrays.refuse_misread_arrays(arguments, ran.get("arguments"))
    result = dataclasses.replace(result, outputs=ran.get("outputs", {}))
    return require_clean(result) if check else result


def run(
    program: Program,
    *args: Argument,
    on: Literal["interpreter", "cpu", "cuda"] = "interpreter",
    check: bool = True,
    **inputs: Unpack[Inputs],
) -> Result:
    """Runs a program on copies of the arguments, or on generated inputs if there are none.

    The result's `outputs` has `argN` for each buffer and `resultN` for each result. A verdict other than `ok` raises
    Finding or Unchecked, unless `check` is false.
    """
    __tracebackhide__ = True
    with _process.scratch_folder() as scratch:
        words = [_process.program_path(program, scratch / "program.mlir"), *_input_flags(scratch, args, inputs)]
        ran = _run(scratch, words + flags(on=on), args)
    return _concluded(from_report(ran), args, ran, check)


def diff(
    program: Program | None = None,
    *args: Argument,
    after: Program | None = None,
    log: str | os.PathLike[str] | None = None,
    ptx: str | os.PathLike[str] | None = None,
    compiler: str | None = None,
    passes: str | Sequence[str] | None = None,
    on: Literal["cpu", "cuda"] | None = None,
    exact: bool = False,
    rtol: float | None = None,
    atol: float | None = None,
    save: str | os.PathLike[str] | None = None,
    check: bool = True,
    **inputs: Unpack[Inputs],
) -> Result:
    """Runs a program after each step, and names the first that changed what it computes.

    The steps are the program `after`, the passes in a `log`, those of the shell command `compiler`, or else `passes`
    of our own compiler. The file `ptx` is one more step after a log's. If arguments are given, the result's `outputs`
    are those of `program`. A verdict other than `identical` or `rounding` raises Finding or Unchecked, unless `check`
    is false.
    """
    __tracebackhide__ = True
    with _process.scratch_folder() as scratch:
        words = _input_flags(scratch, args, inputs)
        if program is not None:
            words.append(_process.program_path(program, scratch / "program.mlir"))
        ran = _run(scratch, words, args) if args and program is not None else {}
        if after is not None:
            words.append(_process.program_path(after, scratch / "after.mlir"))
        words += flags(log=log and _process.path_word(log), passes=passes, on=on, **{"with": compiler})
        words += flags(ptx=ptx and _process.path_word(ptx), exact=exact, rtol=rtol, atol=atol, save=save)
        return _concluded(diff_with_page(scratch, words), args, ran, check)
