"""Writes two small cases into a folder, and prints how long StableHLO's reference interpreter takes on each.

Run this with environment-jax.yml's Python.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def small_cnn(image: Array, first: Array, second: Array, dense: Array) -> Array:
    for kernel in (first, second):
        image = jnp.maximum(lax.conv(image, kernel, (1, 1), "SAME"), 0)
        image = lax.reduce_window(image, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")
    return image.reshape(len(image), -1) @ dense


def measure(folder: Path, function: Callable[..., Array], shapes: list[tuple[int, ...]]) -> float:
    random = np.random.default_rng(0)
    arrays = [random.standard_normal(shape, np.float32) for shape in shapes]
    program = jax.jit(function).lower(*arrays).as_text()
    folder.mkdir()
    (folder / "program.mlir").write_text(program)
    names = [f"arg{number}.npy" for number in range(len(arrays))]
    for name, array in zip(names, arrays, strict=True):
        np.save(folder / name, array)
    (folder / "case.json").write_text(json.dumps({"entry": "main", "args": names}))
    with mlir.make_ir_context():
        module, arguments = ir.Module.parse(program), [ir.DenseElementsAttr.get(array) for array in arrays]
        start = time.process_time()
        stablehlo.eval_module(module, arguments)
        return time.process_time() - start


if __name__ == "__main__":
    root = Path(sys.argv[1])
    cnn_shapes = [(1, 3, 32, 32), (16, 3, 3, 3), (32, 16, 3, 3), (2048, 10)]
    seconds = {"matmul_256": measure(root / "matmul_256", jnp.matmul, [(256, 256)] * 2)}
    print(json.dumps(seconds | {"small_cnn": measure(root / "small_cnn", small_cnn, cnn_shapes)}))
