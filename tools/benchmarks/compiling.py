"""Time the compilation of each case to native code: a whole `tilecheck run --on cpu`, less the kernel's own time."""

import argparse
import json
import statistics
import time
from pathlib import Path

import timing


def compile_seconds(case: Path) -> float:
    start = time.perf_counter()
    report = timing.run_json([timing.TILECHECK, "run", case, "--on", "cpu", "--json"])
    return time.perf_counter() - start - float(report["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="folders of cases")
    descriptions = [path for folder in parser.parse_args().folders for path in folder.glob("*/case.json")]
    cases = [path.parent for path in descriptions if not json.loads(path.read_text()).get("interpreter_only")]
    seconds = {case.name: min(compile_seconds(case) for _ in range(3)) for case in cases}
    slowest = max(seconds, key=seconds.__getitem__)
    median = statistics.median(seconds.values())
    print(f"{len(cases)} cases: median {median:.2f} s, slowest {seconds[slowest]:.2f} s ({slowest})")


if __name__ == "__main__":
    main()
