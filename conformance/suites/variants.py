"""Writes the cases that run another case's program on other inputs, with expected arrays from NumPy.

Each catches faults that `tilecheck mutants` found the other case to miss. After a change, run this and then
`tilecheck golden --update`.
"""

import json
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
SUITES = Path(__file__).parent
UNTOUCHED = -777
TYPE_NAMES = {"float32": "f32", "int32": "i32"}


@dataclass
class Variant:
    """Its folder is that of the original, with a suffix."""

    suffix: str
    arguments: list[Array | float]
    expected: dict[str, Array]
    grid: list[int] | None = None
    atol: float = 0


def normal(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    return np.random.default_rng(shape).normal(size=shape).astype(dtype)


def untouched(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    return np.full(shape, UNTOUCHED, dtype)


def complex_product() -> Iterator[Variant]:
    a, b = normal(2, 128)
    product = a.view(np.complex64).astype(np.complex128) * b.view(np.complex64)
    yield Variant("inexact", [a, b, untouched(128)], {"arg2": product.astype(np.complex64).view(np.float32)}, atol=2e-6)


def product(a: Array, b: Array) -> Array:
    return (a.astype(np.float64) @ b.astype(np.float64)).astype(np.float32)


def block_pointer_matmul() -> Iterator[Variant]:
    a, b = normal(17, 80, dtype=np.float16), normal(9, 80, dtype=np.float16)
    yield Variant("inexact", [a, b, untouched(17, 9), 17, 9, 80], {"arg2": product(a, b.T)}, [2, 1, 1], 4e-4)


def fp8_matmul() -> Iterator[Variant]:
    a, b = normal(5, 48, dtype=ml_dtypes.float8_e5m2), normal(48, 16, dtype=ml_dtypes.float8_e5m2)
    arguments: list[Array | float] = [a.view(np.uint8), b.view(np.uint8), untouched(5, 16), 5, 16, 48]
    yield Variant("inexact", arguments, {"arg2": product(a, b)}, [1, 1, 1], 2e-4)


def tf32_matmul() -> Iterator[Variant]:
    """Whole numbers that tf32 holds, with sums beyond the range of f16."""
    a, b = np.round(normal(5, 48) * 200), np.round(normal(48, 16) * 200)
    yield Variant("large", [a, b, untouched(5, 16), 5, 16, 48], {"arg2": product(a, b)}, [1, 1, 1])


def strided_axpy() -> Iterator[Variant]:
    """The arrays end at the last element that is used, inside a tile."""
    x, y = normal(2 * 84 + 1), normal(85)
    expected = (0.3 * x[::2].astype(np.float64) + y).astype(np.float32)
    yield Variant("tight", [x, 2, y, 0.3, 85], {"arg2": expected}, [1, 1, 1], 1e-6)


def last_block_sum() -> Iterator[Variant]:
    x = (normal(3, 64) * 1e6).astype(np.int32)
    partial = x.sum(1, dtype=np.int32)
    arguments: list[Array | float] = [x, untouched(3, dtype=np.int32), np.zeros(1, np.int32), np.ones(1, np.int32)]
    expected = {"arg1": partial, "arg2": np.array([3], np.int32), "arg3": partial.sum(keepdims=True, dtype=np.int32)}
    yield Variant("large", arguments, expected, [3, 1, 1])


def reductions() -> Iterator[Variant]:
    """Below zero, so that a lane that is off would win the maximum."""
    x = -np.abs(normal(11, 19))
    wide = x.astype(np.float64)
    expected = {"arg1": wide.sum(1), "arg2": wide.max(0), "arg3": wide.sum().reshape(1)}
    arguments: list[Array | float] = [x, untouched(11), untouched(19), untouched(1), 11, 19]
    yield Variant("inexact", arguments, {name: sums.astype(np.float32) for name, sums in expected.items()}, atol=2e-3)


def scans() -> Iterator[Variant]:
    x = normal(8, 32)
    wide = x.astype(np.float64)
    sums = [wide.cumsum(0), wide.cumsum(1), wide[:, ::-1].cumsum(1)[:, ::-1], np.where(x > 0, 2, -0.5).cumprod(0)]
    yield Variant("inexact", [x, untouched(4, 8, 32)], {"arg1": np.array(sums, np.float32)}, atol=6e-5)


def vector_reductions() -> Iterator[Variant]:
    """Integers of over 16 bits, and the least of its row in the first lane that the mask leaves out."""
    x, integers = normal(3, 4, 5), (normal(4, 6) * 1e6).astype(np.int32)
    integers[2, 4] = integers.min() - 1
    expected = {
        "result0": (x.sum((0, 2), dtype=np.float64) + 0.5).astype(np.float32),
        "result1": np.maximum(x.max(1), np.float32(0.25)),
        "result2": integers.cumsum(1, dtype=np.int32),
        "result3": np.bitwise_xor.reduce(integers, None, initial=5),
        "result4": integers[2, :4].min(),
    }
    yield Variant("large", [x, integers], expected, atol=2e-5)


def row_sums() -> Iterator[Variant]:
    x = normal(5, 203)
    yield Variant("ordinary", [x], {"result0": x.sum(1, dtype=np.float64).astype(np.float32)}, atol=2e-3)


def gather_and_scatter() -> Iterator[Variant]:
    """Few lanes are on, so the compressed ones end before the masked store begins."""
    table, indices = normal(17) - 2, np.array([15, 3, 99, 16, 14, 40, 0, 15], np.int32)
    scattered, compressed = normal(15), normal(11)
    on = indices < 15
    gathered = table[2 + indices[on]]
    expected = {
        "arg2": scattered.copy(),
        "arg3": compressed.copy(),
        "result0": np.minimum(gathered.min(), np.float32(-1)),
    }
    expected["arg2"][indices[on]] = gathered
    expected["arg3"][1 : 1 + len(gathered)] = gathered
    expected["arg3"][8:] = table[14:]
    yield Variant("sparse", [table, indices, scattered, compressed], expected)


def transfers() -> Iterator[Variant]:
    """Masks that reach past the end of a row, and that leave all lanes off."""
    for suffix, shape, lanes in [("long_mask", (5, 7), 8), ("empty_mask", (9, 13), 0)]:
        source, target = normal(*shape), normal(9, 8)
        padded = np.pad(source, ((0, 8), (0, 8)), constant_values=-7)
        result = target.copy()
        result[0:4, 0:4] = padded[3:7, 4:8]
        result[0:3, 4:8] = source[1:5, 2:5].T
        result[4:6, 0:4] = padded[1:5, 6]
        result[4:6, 4:8] = np.where(np.arange(4) < lanes, padded[0:2, 0:4], -7)
        result[6, :lanes] = padded[3, 4 : 4 + lanes]
        result[7:9, 6:8] = padded[0:2, 0:2]
        yield Variant(suffix, [source, target, lanes], {"arg1": result})


VARIANTS: dict[str, Callable[[], Iterator[Variant]]] = {
    "tensor/row_sum_cancelling": row_sums,
    "tensor/vector_gather_scatter": gather_and_scatter,
    "tensor/vector_reductions": vector_reductions,
    "tensor/vector_transfers": transfers,
    "triton/axpy_strided": strided_axpy,
    "triton/blockptr_matmul": block_pointer_matmul,
    "triton/complex_mul_split_join": complex_product,
    "triton/complex_mul_split_join_v31": complex_product,
    "triton/last_block_sum": last_block_sum,
    "triton/matmul_e5m2_sm90": fp8_matmul,
    "triton/matmul_tf32_exact_sm90": tf32_matmul,
    "triton/reduce_2d": reductions,
    "triton/scan_2d": scans,
}


def save(folder: Path, name: str, array: Array) -> str:
    np.save(folder / name, array)
    return name


def write(original: Path, variant: Variant) -> None:
    folder = original.with_name(f"{original.name}_{variant.suffix}")
    folder.mkdir(exist_ok=True)
    shutil.copyfile(original / "program.mlir", folder / "program.mlir")
    known = json.loads((original / "case.json").read_text())
    case = {key: known[key] for key in ("entry", "grid", "producer") if key in known}
    if variant.grid:
        case["grid"] = variant.grid
    case["args"] = [
        save(folder, f"arg{index}.npy", value) if isinstance(value, np.ndarray) else value
        for index, value in enumerate(variant.arguments)
    ]
    case["expect"] = {
        name: {
            "file": save(folder, f"{name}.expected.npy", array),
            "type": TYPE_NAMES[array.dtype.name],
            "rtol": 0,
            "atol": variant.atol,
        }
        for name, array in variant.expected.items()
    }
    case["oracle"] = "NumPy, in conformance/suites/variants.py"
    (folder / "case.json").write_text(json.dumps(case, indent=1) + "\n")


def main() -> None:
    for name, variants in VARIANTS.items():
        for variant in variants():
            write(SUITES / name, variant)


if __name__ == "__main__":
    main()
