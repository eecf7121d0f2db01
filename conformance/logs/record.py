"""Records the logs of the kernels below, with their PTX and inputs.

Run it in this folder, with a Python that has Triton.
"""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget


@triton.jit  # type: ignore[untyped-decorator]
def row_sums(x: tl.tensor, out: tl.tensor, n: tl.tensor) -> None:
    columns = tl.arange(0, 256)
    row = tl.load(x + tl.program_id(0) * n + columns, columns < n, 0.0)
    mean = tl.div_rn(tl.sum(row), n.to(tl.float32))
    tl.device_print("sign", mean > 0)
    tl.store(out + tl.program_id(0), mean)


@triton.jit  # type: ignore[untyped-decorator]
def tile_product(a: tl.tensor, b: tl.tensor, c: tl.tensor, depth: tl.tensor) -> None:
    left = tl.make_tensor_descriptor(a, [64, depth], [depth, 1], [64, 32])
    right = tl.make_tensor_descriptor(b, [depth, 64], [64, 1], [32, 64])
    total = tl.zeros((64, 64), tl.float32)
    for k in range(0, depth, 32):
        total += tl.dot(left.load([0, k]), right.load([k, 0]))
    tl.store(c + tl.arange(0, 64)[:, None] * 64 + tl.arange(0, 64)[None, :], total.to(tl.float16))


@triton.jit  # type: ignore[untyped-decorator]
def shift_in_place(x: tl.tensor) -> None:
    offsets = tl.arange(0, 128)
    tl.store(x + offsets, tl.load(x + offsets + 1))


def cases() -> dict[str, tuple[Any, int, int, list[Any]]]:
    """The kernel, the GPU, the size of the grid and the arguments of each."""
    random = np.random.default_rng(0)
    factors = [random.standard_normal(shape).astype(np.float16) for shape in ((64, 128), (128, 64))]
    product = [*factors, np.zeros((64, 64), np.float16), 128]
    return {
        "right/row_sums_sm80": (
            row_sums,
            80,
            3,
            [random.standard_normal((3, 208), np.float32), np.zeros(3, np.float32), 208],
        ),
        "right/tile_product_sm80": (tile_product, 80, 1, product),
        "right/tile_product_sm90": (tile_product, 90, 1, product),
        "racing/shift_in_place": (shift_in_place, 80, 1, [np.arange(129, dtype=np.float32)]),
    }


def without_folders(text: str) -> str:
    for folder in (Path.cwd(), Path(triton.__file__).parents[1]):
        text = text.replace(f"{folder}/", "")
    return text


def compile_case(folder: Path) -> None:
    kernel, capability, grid, arguments = cases()[str(folder)]
    types = [f"*fp{8 * value.itemsize}" if isinstance(value, np.ndarray) else "i32" for value in arguments]
    aligned = {(i,): [["tt.divisibility", 16]] for i in range(len(arguments))}
    source = triton.compiler.ASTSource(kernel, dict(zip(kernel.arg_names, types, strict=True)), {}, aligned)
    code = triton.compile(source, target=GPUTarget("cuda", capability, 32)).asm
    suffix = "ptx" if folder.parent.name == "right" else "ttgir"
    # Debug sections name this folder, as bytes.
    (folder / f"program.{suffix}").write_text(without_folders(code[suffix].partition("\t.section")[0]))
    for i, value in enumerate(arguments):
        if isinstance(value, np.ndarray):
            np.save(folder / f"arg{i}.npy", value)
            arguments[i] = f"arg{i}.npy"
    case = {
        "entry": kernel.__name__,
        "grid": [grid, 1, 1],
        "args": arguments,
        "producer": f"triton {triton.__version__}",
    }
    (folder / "case.json").write_text(json.dumps(case) + "\n")


def main() -> None:
    if len(sys.argv) > 1:
        compile_case(Path(sys.argv[1]))
        return
    variables = os.environ | {"MLIR_ENABLE_DUMP": "1", "TRITON_ALWAYS_COMPILE": "1", "TRITON_DEFAULT_FP_FUSION": "1"}
    for name in cases():
        Path(name).mkdir(exist_ok=True)
        log = subprocess.run([sys.executable, __file__, name], env=variables, stderr=subprocess.PIPE, check=True).stderr
        Path(name, "passes.log.gz").write_bytes(gzip.compress(without_folders(log.decode()).encode(), mtime=0))


if __name__ == "__main__":
    main()
