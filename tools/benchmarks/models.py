"""Time whole models on the interpreter beside PyTorch, and time a rounding verdict on each.

Run this with a Python that has PyTorch and torch-mlir.
"""

import json
import math
import re
import tempfile
import time
import timeit
from pathlib import Path

import model_zoo
import numpy as np
import timing
import torch
from torch_mlir import fx

TURNS = 15
# A legal way to divide that moves many elements.
BY_RECIPROCAL = (
    r"%one_\1 = arith.constant 1.0 : f32 %inverse_\1 = arith.divf %one_\1, \3 : f32 %\1 = arith.mulf \2, %inverse_\1"
)


def write_case(folder: Path, module: torch.nn.Module, arguments: list[torch.Tensor]) -> None:
    program = str(fx.export_and_import(module, *arguments, output_type="linalg-on-tensors"))
    (folder / "program.mlir").write_text(program)
    (folder / "rounded.mlir").write_text(
        re.sub(r"%(\w+) = arith.divf (%\w+), (%\w+)(?= : f32)", BY_RECIPROCAL, program)
    )
    names = [f"arg{number}.npy" for number in range(len(arguments))]
    for name, argument in zip(names, arguments, strict=True):
        np.save(folder / name, argument.numpy())
    (folder / "case.json").write_text(json.dumps({"entry": "main", "args": names}))


def verdict_seconds(folder: Path) -> float:
    """Without the time that reading the inputs takes."""
    seconds = {"identical": math.inf, "rounding": math.inf}
    for after, verdict in [("program.mlir", "identical"), ("rounded.mlir", "rounding")] * TURNS:
        start = time.perf_counter()
        report = timing.run_json([timing.TILECHECK, "diff", folder, folder / after, "--threads", "1", "--json"])
        seconds[verdict] = min(seconds[verdict], time.perf_counter() - start)
        if report["verdict"] != verdict:
            raise SystemExit(f"{after} is {report['verdict']}, not {verdict}")
    return seconds["rounding"] - seconds["identical"]


def main() -> None:
    torch.set_num_threads(1)
    columns = ("interpreted", "time / PyTorch's", "speed on two threads", "memory / allowance", "a verdict, in runs")
    timing.print_heading("model", *columns)
    for name, module, arguments, largest_activation in model_zoo.models():
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write_case(folder, module, arguments)
            peer = min(timeit.repeat("module(*arguments)", number=1, repeat=5, globals=locals()))
            turns = [[timing.kernel_seconds([folder], threads) for threads in (1, 2)] for _ in range(TURNS)]
            one, two = np.min(turns, axis=0)
            allowance = 1.5 * sum(argument.nbytes for argument in arguments) + 4 * 4 * largest_activation + 64e6
            memory = timing.peak_bytes([timing.TILECHECK, "run", folder, "--threads", "1"]) / allowance
            # The unchanged program ran once too.
            runs = verdict_seconds(folder) / one + 1
        ratios = (f"{ratio:.2f}" for ratio in (one / peer, one / two, memory))
        timing.print_row(name, f"{one * 1e3:.0f} ms", *ratios, f"{runs:.1f}")


if __name__ == "__main__":
    main()
