"""Checks each Triton kernel of the suites through its PTX, and times that, and runs of the full-size kernels' PTX.

Run it with a Python that has Triton. It needs no GPU. Times are of the processor, on one thread.
"""

import argparse
import collections
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import timing

FILTER = timing.ROOT / "tools/upstream/triton_opt.py"


def compile_to_ptx(program: Path, capability: int, scratch: Path) -> bool:
    """Leaves passes.log and program.ptx in `scratch`. False if this release of Triton does not read the program."""
    command: timing.Command = [
        sys.executable,
        FILTER,
        program,
        "--to",
        "ptx",
        f"--capability={capability}",
        "--mlir-print-ir-after-all",
    ]
    with (scratch / "program.ptx").open("w") as ptx, (scratch / "passes.log").open("w") as log:
        return subprocess.run(command, stdout=ptx, stderr=log, check=False).returncode == 0


def timed_report(*words: str | Path) -> tuple[Any, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    report = timing.run_json([timing.TILECHECK, *words, "--threads", "1", "--json"], check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return report, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def kernels_in(folder: str) -> list[Path]:
    return [
        program for program in sorted((timing.ROOT / folder).glob("*/program.mlir")) if "tt.func" in program.read_text()
    ]


def check_suite(capability: int, scratch: Path) -> None:
    outcomes: collections.Counter[str] = collections.Counter()
    times = []
    for program in kernels_in("conformance/suites/triton"):
        if not compile_to_ptx(program, capability, scratch):
            outcomes["not compiled"] += 1
            continue
        files: timing.Command = ["--log", scratch / "passes.log", "--ptx", scratch / "program.ptx"]
        report, seconds = timed_report("diff", program.parent, *files)
        outcome = (
            report["verdict"] if report["verdict"] not in ("identical", "rounding") else report["steps"][-1]["verdict"]
        )
        if outcome not in ("identical", "rounding"):
            print(f"{program.parent.name}: {outcome}")
        outcomes[outcome] += 1
        times.append(seconds)
    print(f"sm_{capability}: {dict(outcomes)}; a log with its PTX takes {statistics.median(times):.2f} s at the median")


def time_full_size(capability: int, scratch: Path) -> None:
    for program in kernels_in("conformance/full_size"):
        if not compile_to_ptx(program, capability, scratch):
            sys.exit(f"Triton does not compile {program}")
        launch = json.loads((program.parent / "case.json").read_text())
        report, seconds = timed_report("run", *timing.launch_arguments(scratch / "program.ptx", launch, scratch))
        timing.print_row(program.parent.name, f"sm_{capability}", report["verdict"], f"{seconds:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=["suite", "full-size"])
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch:
        for capability in (80, 90):
            if only != "full-size":
                check_suite(capability, Path(scratch))
            if only != "suite":
                time_full_size(capability, Path(scratch))


if __name__ == "__main__":
    main()
