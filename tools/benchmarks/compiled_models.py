"""Time compiled ResNet-18 and GPT-2 beside IREE's CPU code for the same programs. They take turns; the best counts.

One thread is measured in processor time, which other jobs hardly disturb. More threads need an idle machine.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import timing

IREE = ["iree-base-compiler==3.14.0", "iree-base-runtime==3.14.0"]
FOR_THIS_HOST = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
]
# The faster of these counts.
VARIANTS = {"plain": [], "tiled": ["--iree-opt-data-tiling"]}
REPEATS = 5  # In each turn.
EXTRA_RUNS = 30


def iree_flags(case: Path, module: Path, threads: int) -> list[str]:
    device = ["--device=local-sync"]
    if threads > 1:
        device = ["--device=local-task", f"--task_topology_group_count={threads}"]
    inputs = [f"--input=@{case / name}" for name in json.loads((case / "case.json").read_text())["args"]]
    return [*device, f"--module={module}", "--function=main", *inputs]


def compile_with_iree(programs: Path, case: Path) -> list[Path]:
    """Also checks that each module computes what our code does."""
    timing.kernel_seconds([case, "--out", case / "ours"], target="cpu", repeats=1)
    modules = [case / f"{name}.vmfb" for name in VARIANTS]
    for module, variant in zip(modules, VARIANTS.values(), strict=True):
        source = case / "program.mlir"
        subprocess.run([programs / "iree-compile", source, *FOR_THIS_HOST, *variant, "-o", module], check=True)
        flags = [*iree_flags(case, module, 1), f"--output=@{case}/iree.npy"]
        subprocess.run([programs / "iree-run-module", *flags], stdout=subprocess.DEVNULL, check=True)
        np.testing.assert_allclose(np.load(case / "ours/result0.npy"), np.load(case / "iree.npy"), atol=1e-3)
    return modules


def processor_seconds(case: Path, repeats: int) -> float:
    before = os.times()
    timing.kernel_seconds([case], 1, "cpu", repeats)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def our_seconds(case: Path, threads: int) -> float:
    if threads > 1:
        return timing.kernel_seconds([case], threads, "cpu", REPEATS)
    # The difference leaves out compiling, and reading the weights.
    return (processor_seconds(case, 2 + EXTRA_RUNS) - processor_seconds(case, 2)) / EXTRA_RUNS


def iree_seconds(programs: Path, flags: list[str], clock: str) -> float:
    counts = ["--benchmark_min_time=1x", f"--benchmark_repetitions={REPEATS}", "--benchmark_format=json"]
    report = timing.run_json([programs / "iree-benchmark-module", *flags, *counts])
    return float(min(run[clock] for run in report["benchmarks"] if run["run_type"] == "iteration")) * 1e-3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    options = parser.parse_args()
    programs = timing.python_with(*IREE).parent
    timing.print_heading("model", "threads", "ours", "IREE", "speed / IREE's")
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, timing.ROOT / "conformance/whole_models/cases.py", scratch], check=True)
        for case in sorted(Path(scratch).iterdir()):
            modules = compile_with_iree(programs, case)
            for threads in options.threads:
                clock = "real_time" if threads > 1 else "cpu_time"
                turns = [
                    (
                        our_seconds(case, threads),
                        min(iree_seconds(programs, iree_flags(case, module, threads), clock) for module in modules),
                    )
                    for _ in range(options.turns)
                ]
                ours, theirs = (min(times) for times in zip(*turns, strict=True))
                times = (f"{seconds * 1e3:.0f} ms" for seconds in (ours, theirs))
                timing.print_row(case.name, str(threads), *times, f"{theirs / ours:.2f}")


if __name__ == "__main__":
    main()
