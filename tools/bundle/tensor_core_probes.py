"""Dots whose operands show how a tensor core aligns and truncates its addends."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from .instruction_probes import FLOATS, as_array

SIZE = 64
# The least compute capability whose tensor cores take each format.
ARCHITECTURES = {"f16": 80, "bf16": 80, "tf32": 80, "e4m3": 89, "e5m2": 89}

PROGRAM = """tt.func public @probe(%a: !tt.ptr<{element}>, %b: !tt.ptr<{element}>, %c: !tt.ptr<f32>) {{
  %range = tt.make_range {{start = 0 : i32, end = {size} : i32}} : tensor<{size}xi32>
  %width = arith.constant dense<{size}> : tensor<{size}xi32>
  %starts = arith.muli %range, %width : tensor<{size}xi32>
  %column = tt.expand_dims %starts {{axis = 1 : i32}} : tensor<{size}xi32> -> tensor<{size}x1xi32>
  %row = tt.expand_dims %range {{axis = 0 : i32}} : tensor<{size}xi32> -> tensor<1x{size}xi32>
  %down = tt.broadcast %column : tensor<{size}x1xi32> -> tensor<{square}xi32>
  %across = tt.broadcast %row : tensor<1x{size}xi32> -> tensor<{square}xi32>
  %offsets = arith.addi %down, %across : tensor<{square}xi32>
{loads}
  %d = tt.dot %a_tile, %b_tile, %c_tile, inputPrecision = tf32
      : tensor<{square}x{element}> * tensor<{square}x{element}> -> tensor<{square}xf32>
  tt.store %c_places, %d : tensor<{square}x!tt.ptr<f32>>
  tt.return
}}
"""
LOAD = """  %{name}_bases = tt.splat %{name} : !tt.ptr<{element}> -> tensor<{square}x!tt.ptr<{element}>>
  %{name}_places = tt.addptr %{name}_bases, %offsets : tensor<{square}x!tt.ptr<{element}>>, tensor<{square}xi32>
  %{name}_tile = tt.load %{name}_places : tensor<{square}x!tt.ptr<{element}>>"""

Matrix = NDArray[Any]


def operands(dtype: Any) -> Iterator[tuple[str, Matrix, Matrix, Matrix]]:
    """Gives a name, the two factors, and what their product is added to."""
    random = np.random.default_rng(0)
    shape = (SIZE, SIZE)
    zeros, ones = np.zeros(shape), np.ones(shape)
    yield "ordinary", random.normal(size=shape), random.normal(size=shape), random.normal(size=shape)
    # Truncation errs to one side, so nothing cancels.
    yield "one_sign", random.uniform(1, 2, shape), random.uniform(1, 2, shape), zeros
    # Row i adds i + 1 ones to 2^(j / 2) in column j. The outputs show the bits that are kept, and the size of a block.
    yield "large_sum", np.tril(ones), ones, ones * 2.0 ** (np.arange(SIZE) // 2)
    limits = ml_dtypes.finfo(dtype)  # type: ignore[no-untyped-call]
    subnormals = random.integers(0, 4, shape) * float(limits.smallest_subnormal)
    yield "subnormals", subnormals, 2.0 ** random.integers(-6, 8, shape), zeros


def program_of(element: str) -> str:
    square = f"{SIZE}x{SIZE}"
    elements = {"a": element, "b": element, "c": "f32"}
    loads = "\n".join(LOAD.format(name=name, element=each, square=square) for name, each in elements.items())
    return PROGRAM.format(element=element, size=SIZE, square=square, loads=loads)


def write_all(parent: Path) -> None:
    for format_name, architecture in ARCHITECTURES.items():
        element, dtype = FLOATS[format_name]
        for name, a, b, c in operands(dtype):
            folder = parent / f"{format_name}_{name}"
            folder.mkdir(parents=True)
            for number, factor in enumerate([a, b]):
                bits = factor.astype(dtype).view(f"u{np.dtype(dtype).itemsize}")
                np.save(folder / f"arg{number}.npy", as_array(bits, element))
            np.save(folder / "arg2.npy", c.astype("f4"))
            (folder / "program.mlir").write_text(program_of(element))
            arguments = ["arg0.npy", "arg1.npy", "arg2.npy"]
            case = {"entry": "probe", "grid": [1], "args": arguments, "architecture": architecture}
            (folder / "case.json").write_text(json.dumps(case))
