"""Time an allreduce of 64 KB for each rank: on many interpreted ranks, and compiled, beside MPI_Allreduce."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import timing

FLOATS = 16384
REPEATS = 20
TURNS = 20  # On a busy machine, the ranks seldom run side by side.
WINDOW = f"!dist.tensor<{FLOATS}xf32>"
PROGRAM = f"func.func @allreduce(%w: {WINDOW}) {{\n  dist.allreduce addf %w : {WINDOW}\n  return\n}}\n"
ON_THIS_MACHINE = ["-launcher", "fork", "-hosts", "127.0.0.1", "-localhost", "127.0.0.1"]


def seconds(program: Path, ranks: int, *flags: str) -> float:
    return float(
        timing.run_json([timing.TILECHECK, "run", program, "--ranks", str(ranks), "--json", *flags])["seconds"]
    )


def beside_mpi(program: Path, ranks: int) -> str:
    programs = timing.environment("environment-mpi.yml")
    os.environ.update(TILECHECK_MPI=str(programs.parent), UCX_TLS="self,sm", FI_PROVIDER="tcp", FI_TCP_IFACE="lo")
    peer = [sys.executable, str(Path(__file__).with_name("mpi_peer.py")), str(FLOATS), str(REPEATS)]
    turns = [
        (
            seconds(program, ranks, "--on", "cpu", "--repeat", str(REPEATS)),
            timing.run_json([programs / "mpiexec", *ON_THIS_MACHINE, "-n", str(ranks), *peer]),
        )
        for _ in range(TURNS)
    ]
    ours, theirs = (min(times) for times in zip(*turns, strict=True))
    return f"{ranks} processes: ours {ours * 1e6:.1f} us, MPI_Allreduce {theirs * 1e6:.1f} us"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranks", type=int, default=256, help="on the interpreter")
    parser.add_argument("--processes", type=int, default=2, help="on MPI; at most one for each core")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch) / "allreduce.mlir"
        program.write_text(PROGRAM)
        print(f"{options.ranks} interpreted ranks: {seconds(program, options.ranks):.2f} s", flush=True)
        print(beside_mpi(program, options.processes))


if __name__ == "__main__":
    main()
