"""Time the Triton kernels of conformance/full_size on the interpreter, beside Triton's interpreter, on one thread."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

import timing

TURNS = 3
CASES = timing.ROOT / "conformance/full_size"


def best_seconds() -> dict[str, tuple[float, float]]:
    """Triton's time and ours for each kernel. The two take turns, since a shared machine is slow for seconds on end."""
    python = timing.environment("environment-triton.yml") / "python"
    variables = ["TRITON_INTERPRET=1", "OPENBLAS_NUM_THREADS=1"]
    best: dict[str, tuple[float, float]] = {}
    for _ in range(TURNS):
        peers = timing.run_json(["env", *variables, python, Path(__file__).with_name("triton_peer.py")])
        for name, peer in peers.items():
            seconds = timing.kernel_seconds([CASES / name], repeats=30)
            best_peer, best_own = best.get(name, (peer, seconds))
            best[name] = min(best_peer, peer), min(best_own, seconds)
    return best


def main() -> None:
    timing.print_heading("kernel", "interpreted", "speed / Triton's", "memory / allowance", "after the CUDA passes")
    ratios = []
    for name, (peer, seconds) in best_seconds().items():
        with tempfile.TemporaryDirectory() as scratch:
            launch = json.loads((CASES / name / "case.json").read_text())
            arguments = timing.launch_arguments(CASES / name / "program.mlir", launch, Path(scratch))
            allowed = 3 * sum(file.stat().st_size for file in Path(scratch).iterdir()) + 32e6
            memory = timing.peak_bytes([timing.TILECHECK, "run", *arguments]) / allowed
            lowered = Path(scratch) / "lowered.mlir"
            lowered.write_bytes(subprocess.check_output([timing.TILECHECK, "opt", arguments[0], "--passes", "cuda"]))
            as_threads = timing.kernel_seconds([lowered, *arguments[1:]], repeats=1)
        ratios.append(peer / seconds)
        timing.print_row(name, f"{seconds * 1e3:.1f} ms", f"{ratios[-1]:.0f}", f"{memory:.2f}", f"{as_threads:.2f} s")
    timing.print_row("geometric mean", "", f"{statistics.geometric_mean(ratios):.0f}", "", "")


if __name__ == "__main__":
    main()
