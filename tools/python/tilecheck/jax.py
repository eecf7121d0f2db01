"""Checks JAX functions through the StableHLO that they lower to, with no accelerator needed."""

import os
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

import jax
import numpy as np
from numpy.typing import NDArray

from tilecheck import _case, _commands
from tilecheck._result import Result, refusal

__all__ = ["check", "save"]


def _as_stored(array: Any) -> NDArray[Any]:
    is_key = jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key)
    # A copy, since two arguments may not share memory.
    return np.array(jax.random.key_data(array) if is_key else array)


def _lower(function: Callable[..., Any], args: Sequence[Any]) -> tuple[str, list[NDArray[Any]]]:
    """The program and its arguments: the arrays among `args`, in the order of jax.tree.leaves. The rest are static."""
    leaves, tree = jax.tree.flatten(tuple(args))
    places = [i for i, leaf in enumerate(leaves) if isinstance(leaf, jax.Array | np.ndarray | np.generic)]

    def main(*traced: Any) -> Any:
        given = dict(zip(places, traced, strict=True))
        return function(*tree.unflatten([given.get(i, leaf) for i, leaf in enumerate(leaves)]))

    arrays = [jax.numpy.asarray(leaves[i]) for i in places]
    program = jax.jit(main, keep_unused=True).lower(*arrays).as_text(debug_info=True)
    return program, [_as_stored(array) for array in arrays]


def _ranks(program: str) -> int | None:
    """Only a shard_map tells the devices apart."""
    partitions = re.search(r"mhlo\.num_partitions = (\d+)", program)
    return int(partitions[1]) if partitions and "sdy.manual_computation" in program else None


def check(
    function: Callable[..., Any],
    /,
    *args: Any,
    compiler: str | None = None,
    passes: str | Sequence[str] | None = None,
    on: Literal["cpu", "cuda"] | None = None,
    diff_passes: bool = True,
) -> Result:
    """Lowers `function(*args)`, runs it with all checks, and diffs every pass of a compiler.

    That is ours, or the shell command `compiler`. The result's `outputs` has `resultN` for each leaf of what the
    function returns. A verdict that is not clean raises Finding or Unchecked. `diff_passes=False` only runs it.
    """
    __tracebackhide__ = True
    program, arrays = _lower(function, args)
    if diff_passes:
        return _commands.diff(
            program, *arrays, entry="main", ranks=_ranks(program), compiler=compiler, passes=passes, on=on
        )
    if compiler is not None or passes is not None:
        raise refusal("diff_passes=False takes no compiler and no passes")
    return _commands.run(program, *arrays, entry="main", ranks=_ranks(program), on=on or "interpreter")


def save(folder: str | os.PathLike[str], function: Callable[..., Any], /, *args: Any) -> None:
    """Saves `function(*args)` as a new case folder. Nothing runs."""
    __tracebackhide__ = True
    target = Path(folder)
    if target.exists():
        raise refusal(f"{target} exists already")
    program, arrays = _lower(function, args)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tilecheck-") as staging:
        _case.write_case(Path(staging, "case"), program, arrays, entry="main", ranks=_ranks(program))
        Path(staging, "case").rename(target)
