"""Time kernels on a GPU, compiled by tilecheck and by Triton from the same Triton IR.

FOLDER holds one folder for each kernel, with program.mlir and either case.json or bench.json. Run this with a Python
that has Triton and a CUDA build of PyTorch.
"""

import argparse
import json
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import timing
import torch
from triton.compiler import compile as compile_kernel

REPEATS = 20


def triton_seconds(program: Path, launch: dict[str, Any], scratch: Path) -> float:
    """Return the best time between two events around a launch, as tilecheck takes it."""
    kernel = compile_kernel(str(shutil.copyfile(program, scratch / "kernel.ttir")))
    arguments = [
        torch.from_numpy(np.load(scratch / f"arg{number}.npy")).cuda() if isinstance(argument, dict) else argument
        for number, argument in enumerate(launch["args"])
    ]
    run = kernel[tuple([*launch["grid"], 1, 1][:3])]
    times = []
    for _ in range(REPEATS):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        start.record()
        run(*arguments)
        end.record()
        end.synchronize()
        times.append(float(start.elapsed_time(end)) * 1e-3)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not torch.cuda.is_available():
        parser.exit(3, "PyTorch finds no CUDA device\n")
    timing.print_heading("kernel", "tilecheck", "Triton", "speed / Triton's")
    ratios = []
    for description in sorted([*folder.glob("*/case.json"), *folder.glob("*/bench.json")]):
        launch = json.loads(description.read_text())
        program = description.with_name("program.mlir")
        if "tt.func" not in program.read_text():
            continue
        with tempfile.TemporaryDirectory() as scratch:
            arguments = timing.launch_arguments(program, launch, Path(scratch))
            ours = timing.kernel_seconds(arguments, target="cuda", repeats=REPEATS)
            theirs = triton_seconds(program, launch, Path(scratch))
        ratios.append(theirs / ours)
        timing.print_row(description.parent.name, f"{ours * 1e6:.1f} us", f"{theirs * 1e6:.1f} us", f"{ratios[-1]:.2f}")
    timing.print_row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
