"""Time Triton kernels on the interpreter and compiled, beside Triton's interpreter and PyTorch, on one thread.

FOLDER holds one folder for each kernel, with program.mlir and bench.json, and peer.py, which times the peers.
"""

import argparse
import json
import statistics
import tempfile
from pathlib import Path

import timing

PEER_REPEATS = 3  # peer.py takes the best of so many, and compiled code gets no more chances.


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    peers = timing.run_json([timing.environment("environment-triton.yml") / "python", folder / "peer.py"])

    print_row("kernel", "interpreted", "speed / Triton's", "memory / allowance", "compiled", "speed / PyTorch's")
    print_row(*["---"] * 6)
    interpreted_ratios = []
    compiled_ratios = []
    for name, peer in peers["results"].items():
        with tempfile.TemporaryDirectory() as scratch:
            launch = json.loads((folder / name / "bench.json").read_text())
            arguments = timing.launch_arguments(folder / name / "program.mlir", launch, Path(scratch))
            interpreted = timing.kernel_seconds(arguments)
            compiled = timing.kernel_seconds(arguments, target="cpu", repeats=PEER_REPEATS)
            allowed = 3 * sum(file.stat().st_size for file in Path(scratch).iterdir()) + 32e6
            memory = timing.peak_bytes([timing.TILECHECK, "run", *arguments]) / allowed
        interpreted_ratios.append(peer["triton_interpret_s"] / interpreted)
        compiled_ratios.append(peer["torch_eager_s"] / compiled)
        interpreter_cells = [f"{interpreted * 1e3:.1f} ms", f"{interpreted_ratios[-1]:.0f}", f"{memory:.2f}"]
        print_row(name, *interpreter_cells, f"{compiled * 1e3:.1f} ms", f"{compiled_ratios[-1]:.2f}")
    means = [statistics.geometric_mean(ratios) for ratios in (interpreted_ratios, compiled_ratios)]
    print_row("geometric mean", "", f"{means[0]:.0f}", "", "", f"{means[1]:.2f}")


if __name__ == "__main__":
    main()
