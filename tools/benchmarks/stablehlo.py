"""Time StableHLO on the interpreter, beside the same model in linalg and beside StableHLO's reference interpreter.

Run this with a Python that has PyTorch and torch-mlir.
"""

import json
import tempfile
from pathlib import Path

import model_zoo
import numpy as np
import timing
from torch_mlir import fx


def print_row(name: str, peer: str, own_seconds: float, peer_seconds: float) -> None:
    times = (f"{seconds * 1e3:.2f} ms" for seconds in (own_seconds, peer_seconds))
    timing.print_row(name, peer, *times, f"{peer_seconds / own_seconds:.2f}")


def beside_linalg(scratch: Path) -> None:
    name, module, arguments, _ = next(model_zoo.models())
    names = [f"arg{number}.npy" for number in range(len(arguments))]
    for file, argument in zip(names, arguments, strict=True):
        np.save(scratch / file, argument.numpy())
    (scratch / "case.json").write_text(json.dumps({"entry": "main", "args": names}))
    seconds = []
    for form in ("stablehlo", "linalg-on-tensors"):
        (scratch / "program.mlir").write_text(str(fx.export_and_import(module, *arguments, output_type=form)))
        seconds.append(timing.kernel_seconds([scratch], repeats=15))
    print_row(name, "its linalg form", *seconds)


def beside_the_reference(scratch: Path) -> None:
    python = timing.environment("environment-jax.yml") / "python"
    for name, seconds in timing.run_json([python, Path(__file__).with_name("stablehlo_peer.py"), scratch]).items():
        print_row(name, "the reference interpreter", timing.kernel_seconds([scratch / name], repeats=50), seconds)


def main() -> None:
    timing.print_heading("program", "peer", "our time", "its time", "its time / ours")
    for measure in (beside_linalg, beside_the_reference):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch))


if __name__ == "__main__":
    main()
