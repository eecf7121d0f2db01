"""Checks PyTorch modules through the MLIR that torch-mlir exports, with no accelerator needed."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import torch
from torch_mlir import fx

from tilecheck import _case, _commands
from tilecheck._result import Result, refusal

__all__ = ["check", "save"]

Form = Literal["linalg", "tosa", "stablehlo"]
_OUTPUT_TYPES = {"linalg": "linalg-on-tensors", "tosa": "tosa", "stablehlo": "stablehlo"}


def _export(module: Any, args: Sequence[Any], form: Form) -> tuple[str, list[Any]]:
    if form not in _OUTPUT_TYPES:
        raise refusal(f"there is no form {form!r}; there are {', '.join(_OUTPUT_TYPES)}")
    for index, argument in enumerate(args):
        if not isinstance(argument, torch.Tensor):
            raise refusal(f"arg{index} must be a tensor, not {type(argument).__name__}")
    # Copies, since two arguments may not share memory.
    tensors = [argument.detach().clone(memory_format=torch.contiguous_format) for argument in args]
    exported = fx.export_and_import(module, *tensors, output_type=_OUTPUT_TYPES[form])
    return str(exported.operation.get_asm(enable_debug_info=True)), tensors


def check(
    module: Any,
    /,
    *args: Any,
    form: Form = "linalg",
    compiler: str | None = None,
    passes: str | Sequence[str] | None = None,
    on: Literal["cpu", "cuda"] | None = None,
    diff_passes: bool = True,
) -> Result:
    """Exports `module(*args)` in `form`, runs it with all checks, and diffs every pass of a compiler.

    That is ours, or the shell command `compiler`. `module` may be a torch.export.ExportedProgram too. The result's
    `outputs` has `resultN` for each tensor that it returns. A verdict that is not clean raises Finding or Unchecked.
    `diff_passes=False` only runs it.
    """
    __tracebackhide__ = True
    program, tensors = _export(module, args, form)
    if diff_passes:
        return _commands.diff(program, *tensors, entry="main", compiler=compiler, passes=passes, on=on)
    if compiler is not None or passes is not None:
        raise refusal("diff_passes=False takes no compiler and no passes")
    return _commands.run(program, *tensors, entry="main", on=on or "interpreter")


def save(folder: str | os.PathLike[str], module: Any, /, *args: Any, form: Form = "linalg") -> None:
    """Saves `module(*args)` as a new case folder. Nothing runs."""
    __tracebackhide__ = True
    target = Path(folder)
    if target.exists():
        raise refusal(f"{target} exists already")
    program, tensors = _export(module, args, form)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tilecheck-") as staging:
        _case.write_case(Path(staging, "case"), program, tensors, entry="main")
        Path(staging, "case").rename(target)
