"""Carries NumPy arrays and PyTorch tensors to and from the program's .npy files."""

import itertools
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilecheck._result import refusal

# A number, an array or a tensor; for a distributed program, also a list with one for each rank.
Argument = Any

_NARROW_FLOAT = re.compile(r"bfloat16|float[468]_\w+")


def is_tensor(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) or is_tensor(value)


def each_rank(argument: Argument) -> Sequence[Argument]:
    return argument if isinstance(argument, list | tuple) else [argument]


def dtype_name(array: Any) -> str:
    return str(array.dtype).removeprefix("torch.")


def narrow_float_of(mlir_type: str) -> str | None:
    """What ml_dtypes and PyTorch call the type's elements, if they are floats that NumPy lacks."""
    if match := re.search(r"f([468])(E\dM\d\w*)", mlir_type):
        return f"float{match[1]}_{match[2].lower()}"
    return "bfloat16" if "bf16" in mlir_type else None


def as_stored(array: Any) -> NDArray[Any]:
    """A view of an array or a tensor, with the floats that NumPy lacks as their bits."""
    is_narrow = _NARROW_FLOAT.fullmatch(dtype_name(array))
    if is_tensor(array):
        torch = sys.modules["torch"]
        if not array.is_cpu or array.layout != torch.strided:
            raise refusal("a tensor must be dense and on the CPU")
        array = array.detach().resolve_conj().resolve_neg()
        array = (array.view(getattr(torch, f"int{8 * array.element_size()}")) if is_narrow else array).numpy()
    elif array.dtype.kind not in "biufc" and not is_narrow:
        raise refusal(f"no argument takes an array of {array.dtype}")
    return np.asarray(array).view(f"u{array.itemsize}") if is_narrow else np.asarray(array)


def _arrays(arguments: Sequence[Argument]) -> list[tuple[int, Any]]:
    return [(i, value) for i, argument in enumerate(arguments) for value in each_rank(argument) if is_array(value)]


def refuse_shared_memory(arguments: Sequence[Argument]) -> None:
    views = [(i, as_stored(array)) for i, array in _arrays(arguments)]
    for (i, first), (j, second) in itertools.combinations(views, 2):
        if i != j and np.shares_memory(first, second):
            raise refusal(
                f"arg{i} and arg{j} share memory, but the program would get two separate buffers; "
                "if that is what you mean, pass a copy"
            )


def refuse_misread_arrays(arguments: Sequence[Argument], types: Sequence[str] | None) -> None:
    """A file holds neither strides nor the format of a narrow float. `types` are the entry's, if they are known."""
    for i, array in _arrays(arguments):
        is_contiguous, name = as_stored(array).flags.c_contiguous, dtype_name(array)
        if types is None:
            if not is_contiguous or name.startswith(("float4", "float6", "float8")):
                raise refusal(f"arg{i} is strided or holds 8-bit floats, but its type in the program is not known")
        elif not is_contiguous and types[i].startswith(("!tt.ptr", "!tt.tensordesc")):
            raise refusal(f"arg{i} is a pointer, which has no strides; pass a contiguous array")
        elif _NARROW_FLOAT.fullmatch(name) and name != narrow_float_of(types[i]):
            raise refusal(f"arg{i} is {types[i]}, but the array holds {name}")


def _number(value: object, index: int) -> int | float | str:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, int):
        return int(value) if -(2**63) <= value < 2**63 else str(value)
    if isinstance(value, float):
        return value if np.isfinite(value) else str(value)
    raise refusal(f"arg{index} must be a number, a NumPy array or a PyTorch tensor, not {type(value).__name__}")


def _write_argument(folder: Path, index: int, argument: Argument, ranks: int | None) -> int | float | str:
    if is_array(argument):
        np.save(folder / f"arg{index}.npy", as_stored(argument))
        return f"arg{index}.npy"
    if ranks is None or not isinstance(argument, list | tuple):
        return _number(argument, index)
    if len(argument) != ranks or not all(is_array(value) or isinstance(value, np.generic) for value in argument):
        raise refusal(f"arg{index} is a list, so it must hold an array or a NumPy scalar for each of {ranks} ranks")
    for rank, value in enumerate(argument):
        np.save(folder / f"arg{index}.rank{rank}.npy", as_stored(value))
    return f"arg{index}.rank{{rank}}.npy"


def write_arguments(folder: Path, arguments: Sequence[Argument], ranks: int | None) -> list[int | float | str]:
    """Writes the arrays, and gives the `args` of a case.json."""
    refuse_shared_memory(arguments)
    return [_write_argument(folder, i, argument, ranks) for i, argument in enumerate(arguments)]


def _with_dtype(stored: NDArray[Any], name: str, as_tensor: bool) -> Any:
    if as_tensor:
        torch = sys.modules["torch"]
        return torch.from_numpy(stored).view(getattr(torch, name))
    if not _NARROW_FLOAT.fullmatch(name):
        return stored.view(np.dtype(name).newbyteorder("="))
    import ml_dtypes

    return stored.view(getattr(ml_dtypes, name))


def read_outputs(folder: Path, arguments: Sequence[Argument], report: dict[str, Any]) -> dict[str, Any]:
    """Reads what `run --out` wrote. A buffer keeps its argument's dtype, and all are tensors if any argument is."""
    types = {f"arg{i}": spelling for i, spelling in enumerate(report.get("arguments", []))}
    types |= {f"result{i}": spelling for i, spelling in enumerate(report.get("results", []))}
    given = {f"arg{i}": dtype_name(array) for i, array in _arrays(arguments)}
    as_tensors = any(is_tensor(array) for _, array in _arrays(arguments))
    outputs = {}
    for path in sorted(folder.rglob("*.npy")):
        stored = np.load(path)
        name = given.get(path.stem) or narrow_float_of(types[path.stem]) or stored.dtype.name
        outputs[str(path.relative_to(folder).with_suffix(""))] = _with_dtype(stored, name, as_tensors)
    return outputs
