"""Times the compiler on each case of the suites: our passes alone, and a whole `run --on cpu` with LLVM in it."""

import argparse
import statistics
import subprocess
from pathlib import Path

from timing import ROOT, TILECHECK, process_seconds


def compiles(case: Path) -> bool:
    command: list[str | Path] = [TILECHECK, "run", case, "--on", "cpu"]
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def summarize(times: dict[str, float]) -> str:
    slowest = max(times, key=lambda name: times[name])
    return f"median {statistics.median(times.values()):.3f} s, slowest {times[slowest]:.3f} s ({slowest})"


def report(suite: Path, repeats: int) -> None:
    everything = sorted(description.parent for description in suite.glob("*/case.json"))
    cases = [case for case in everything if compiles(case)]
    print(f"{suite.name}: {len(cases)} of {len(everything)} cases compile")
    if not cases:
        return
    for label, command, flags in [("passes", "opt", ["--passes", "default"]), ("to native", "run", ["--on", "cpu"])]:
        times = {case.name: process_seconds([TILECHECK, command, case, *flags], repeats) for case in cases}
        print(f"  {label}: {summarize(times)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default_suites = [ROOT / "conformance/suites" / name for name in ("triton", "tensor")]
    parser.add_argument("suites", nargs="*", type=Path, default=default_suites, help="folders of cases")
    parser.add_argument("--repeats", type=int, default=3, help="the best of so many runs counts")
    arguments = parser.parse_args()
    for suite in arguments.suites:
        report(suite, arguments.repeats)


if __name__ == "__main__":
    main()
