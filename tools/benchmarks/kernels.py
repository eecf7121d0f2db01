"""Time Triton kernels on the interpreter, beside Triton's interpreter, on one thread.

FOLDER holds one folder for each kernel, with program.mlir and bench.json, and peer.py, which times the peer.
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

import timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    peers = timing.run_json([timing.environment("environment-triton.yml") / "python", folder / "peer.py"])

    timing.print_heading("kernel", "interpreted", "speed / Triton's", "memory / allowance")
    ratios = []
    for name, peer in peers["results"].items():
        with tempfile.TemporaryDirectory() as scratch:
            launch = json.loads((folder / name / "bench.json").read_text())
            arguments = timing.launch_arguments(folder / name / "program.mlir", launch, Path(scratch))
            seconds = timing.kernel_seconds(arguments)
            allowed = 3 * sum(file.stat().st_size for file in Path(scratch).iterdir()) + 32e6
            memory = timing.peak_bytes([timing.TILECHECK, "run", *arguments]) / allowed
        ratios.append(peer["triton_interpret_s"] / seconds)
        timing.print_row(name, f"{seconds * 1e3:.1f} ms", f"{ratios[-1]:.0f}", f"{memory:.2f}")
    timing.print_row("geometric mean", "", f"{statistics.geometric_mean(ratios):.0f}", "")


if __name__ == "__main__":
    main()
