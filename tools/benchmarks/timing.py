"""Times tilecheck and other programs, for the benchmarks beside this file."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
TILECHECK = ROOT / "bazel-bin/tools/tilecheck"
ELEMENT_TYPES = {"f16": np.float16, "f32": np.float32}

Command = Sequence[str | Path]


def environment(specification: str) -> Path:
    """Install a conda environment of the project if need be, and return its programs' folder."""
    command = [ROOT / "tools/install_environment", ROOT / specification]
    return Path(subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()) / "bin"


def python_with(*requirements: str) -> Path:
    """Install packages from PyPI in a virtual environment beside the toolchain, and return its Python."""
    folder = environment("environment.yml").parents[1] / "benchmark-peers"
    python = folder / "bin/python"
    if not python.exists():
        subprocess.run([environment("environment.yml") / "python", "-m", "venv", folder], check=True)
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements], check=True
    )
    return python


def run_json(command: Command, check: bool = True) -> Any:
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=check).stdout)


def process_seconds(command: Command, repeats: int) -> float:
    """Return the best wall time of a whole process."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        times.append(time.perf_counter() - start)
    return min(times)


def usage(command: Command) -> tuple[float, int]:
    """Return the processor seconds and the peak bytes of a whole process."""
    # A child's peak counts the memory of the process that forked it, so a small one does the forking.
    meter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); print([used.ru_utime + used.ru_stime, used.ru_maxrss])"
    )
    seconds, kibibytes = run_json([sys.executable, "-S", "-c", meter, *command])
    return seconds, kibibytes * 1024


def peak_bytes(command: Command) -> int:
    return usage(command)[1]


def kernel_seconds(arguments: Command, threads: int = 1, target: str = "interpreter", repeats: int = 5) -> float:
    """Return the best of several executions, without parsing, compiling or file access."""
    options = ["--on", target, "--threads", str(threads), "--repeat", str(repeats), "--json"]
    return float(run_json([TILECHECK, "run", *arguments, *options])["seconds"])


def launch_arguments(program: Path, launch: dict[str, Any], scratch: Path) -> list[str | Path]:
    """Return `tilecheck run` arguments for a full-size case's launch, with random arrays in `scratch`."""
    random = np.random.default_rng(0)
    arguments: list[str | Path] = [program, "--entry", launch["entry"]]
    if "grid" in launch:
        arguments += ["--grid", ",".join(map(str, launch["grid"]))]
    for number, argument in enumerate(launch["args"]):
        value = str(argument)
        if isinstance(argument, dict):
            value = str(scratch / f"arg{number}.npy")
            shape: list[int] = argument["shape"]
            np.save(value, random.standard_normal(shape, np.float32).astype(ELEMENT_TYPES[argument["type"]]))
        arguments += ["--arg", value]
    return arguments


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))
