"""Time the compiled full-size kernels beside PyTorch and OpenBLAS. Run it with environment-triton.yml's Python.

A shared machine changes its speed from second to second, so they take turns, and the best time of each counts.
"""

import argparse
import json
import math
import os
import statistics
import tempfile
import timeit
from pathlib import Path
from typing import Any

import numpy as np
import timing
import torch
from formulas import FORMULAS, Formula

REPEATS = 10  # In each turn.
# The cases that OpenBLAS computes too, and the words for its script. It is spared the conversions from and to f16.
ON_OPENBLAS = {"dense_layer_512_f32": ["relu"], "matmul_512_f16": [], "matmul_512_f32_ieee": []}


def pytorch_seconds(formula: Formula, args: list[Any]) -> float:
    """PyTorch is slow in f16 on most CPUs, so it may go through f32."""
    ways = [lambda: formula(args)]
    if args[0].dtype == torch.float16:
        ways.append(lambda: formula([arg.float() if torch.is_tensor(arg) else arg for arg in args]).half())
    return min(min(timeit.repeat(way, repeat=REPEATS, number=1)) for way in ways)


def openblas_seconds(python: Path, name: str, scratch: Path) -> float:
    if name not in ON_OPENBLAS:
        return math.inf
    script = Path(__file__).with_name("openblas_peer.py")
    return float(timing.run_json([python, script, scratch, str(REPEATS), *ON_OPENBLAS[name]]))


def best_times(folder: Path, scratch: Path, python: Path, options: argparse.Namespace) -> list[float]:
    """Return ours, PyTorch's and OpenBLAS's, after checking that we compute what PyTorch does."""
    launch = json.loads((folder / "case.json").read_text())
    arguments = timing.launch_arguments(folder / "program.mlir", launch, scratch)
    args = [
        torch.from_numpy(np.load(scratch / f"arg{number}.npy")) if isinstance(argument, dict) else argument
        for number, argument in enumerate(launch["args"])
    ]
    output, formula = FORMULAS[folder.name]
    timing.kernel_seconds([*arguments, "--out", scratch / "out"], target="cpu")
    np.testing.assert_allclose(np.load(scratch / f"out/{output}.npy"), formula(args), rtol=5e-3, atol=5e-3)
    turns = [
        (
            timing.kernel_seconds(arguments, options.threads, "cpu", REPEATS),
            pytorch_seconds(formula, args),
            openblas_seconds(python, folder.name, scratch),
        )
        for _ in range(options.turns)
    ]
    return [min(times) for times in zip(*turns, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    # Once it has freed a large block, glibc keeps such memory, so PyTorch's outputs cost no page faults.
    torch.zeros(30 << 20, dtype=torch.uint8)
    # OpenBLAS is to choose its kernels by itself.
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    os.environ["OPENBLAS_NUM_THREADS"] = str(options.threads)
    python = timing.python_with("numpy")

    timing.print_heading("kernel", "ours", "PyTorch", "OpenBLAS", "speed / the faster's")
    ratios = []
    for name in FORMULAS:
        with tempfile.TemporaryDirectory() as scratch:
            times = best_times(timing.ROOT / "conformance/full_size" / name, Path(scratch), python, options)
        ratios.append(min(times[1:]) / times[0])
        cells = [f"{seconds * 1e3:.2f} ms" if seconds < math.inf else "" for seconds in times]
        timing.print_row(name, *cells, f"{ratios[-1]:.2f}")
    timing.print_row("geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
