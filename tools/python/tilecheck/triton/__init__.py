"""Checks launches of Triton kernels, with no GPU needed."""

import contextlib
import dataclasses
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from unittest import mock

from tilecheck._result import Result, from_report, refusal, require_clean
from tilecheck.triton import _checks
from tilecheck.triton._driver import intercepting
from tilecheck.triton._launch import Launch
from tilecheck.triton._memory import as_triton_argument
from tilecheck.triton._options import Options

__all__ = ["check", "launch", "save"]

Grid = int | Sequence[int] | Callable[[dict[str, Any]], Sequence[int]]
_KEYWORD_OPTIONS = ("diff_passes", "one_config", "large_offsets")
_EMPTY_GRID = "the grid is empty, so nothing ran"


def _intercept(
    kernel: Any,
    grid: Grid,
    args: Sequence[Any],
    constants: dict[str, Any],
    options: Options,
    handle: Callable[..., Any],
) -> None:
    """Launches as `kernel[grid](...)` does, and gives each launch that this leads to, tuning included, to `handle`."""
    __tracebackhide__ = True
    with contextlib.ExitStack() as stack:
        layer = kernel
        while not hasattr(layer, "device_caches"):
            if not hasattr(layer, "fn"):
                raise refusal(f"{kernel!r} is not a @triton.jit kernel, or it was made under TRITON_INTERPRET")
            if hasattr(layer, "configs"):
                # An autotuner must try every configuration now, and must not keep a choice that was never timed.
                stack.enter_context(mock.patch.object(layer, "cache", {}))
            layer = layer.fn
        stack.enter_context(intercepting(options, handle))
        keywords = {name: as_triton_argument(value) for name, value in constants.items()}
        kernel[(grid,) if isinstance(grid, int) else grid](*map(as_triton_argument, args), **keywords)


def _last_result(
    kernel: Any, grid: Grid, args: Sequence[Any], keywords: dict[str, Any], options: Options, fills: bool
) -> Result | None:
    __tracebackhide__ = True
    constants = dict(keywords)
    # A kernel's own parameter of the same name comes first.
    own = set(getattr(kernel, "arg_names", ()))
    settings = {name: constants.pop(name) for name in _KEYWORD_OPTIONS if name in constants.keys() - own}
    options = dataclasses.replace(options, gives_outputs=True, **settings)
    results = []

    def handle(launch: Launch) -> None:
        __tracebackhide__ = True
        results.append(require_clean(_checks.check_launch(launch, options, fills=fills).result))

    _intercept(kernel, grid, args, constants, options, handle)
    return results[-1] if results else None


def check(
    kernel: Any, grid: Grid, /, *args: Any, gpu: str | None = None, zero_masked_loads: bool = False, **constants: Any
) -> Result:
    """Compiles `kernel[grid](*args, **constants)` for `gpu`, runs it with all checks, and diffs every Triton pass.

    The arguments stay as they are, and the result's `outputs` has the buffers by name. A verdict that is not clean
    raises Finding or Unchecked. `diff_passes=False`, `one_config=True` and `large_offsets=True` are options too.
    """
    __tracebackhide__ = True
    result = _last_result(
        kernel, grid, args, constants, Options(gpu=gpu, zero_masked_loads=zero_masked_loads), fills=False
    )
    if result is None:
        raise refusal(_EMPTY_GRID, "unchecked")
    return result


def launch(
    kernel: Any, grid: Grid, /, *args: Any, gpu: str | None = None, zero_masked_loads: bool = False, **constants: Any
) -> Result:
    """As `check`, and then leaves what the kernel wrote in the arguments."""
    __tracebackhide__ = True
    result = _last_result(
        kernel, grid, args, constants, Options(gpu=gpu, zero_masked_loads=zero_masked_loads), fills=True
    )
    return from_report({"verdict": "ok", "warnings": [_EMPTY_GRID]}) if result is None else result


def save(
    folder: str | os.PathLike[str], kernel: Any, grid: Grid, /, *args: Any, gpu: str | None = None, **constants: Any
) -> None:
    """Saves a launch as a new case folder, with its grid, its data and Triton's pass log. Nothing runs."""
    __tracebackhide__ = True
    launches: list[Launch] = []
    _intercept(kernel, grid, args, constants, Options(gpu=gpu), launches.append)
    if not launches:
        raise refusal("the grid is empty, so there is no launch to save")
    launches[-1].save(Path(folder))
