"""The command line. The script `run` starts this in the bundle, with the user's folder before the user's words."""

import argparse
import importlib.metadata
import json
import os
import platform
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import datetime, timezone
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from . import plan, pool

MOST_WORKERS = 8
# So many jobs may hang before the time is used up.
JOB_SHARE = 5
# The gravest first.
EXIT_CODES = {"differs": 1, "undefined": 1, "crash": 1, "error": 2, "unchecked": 3}

Result = dict[str, Any]


def parse(words: list[str]) -> argparse.Namespace:
    description = "Check and time kernels on this machine's GPU."
    parser = argparse.ArgumentParser(prog="run", description=description, allow_abbrev=False)
    parser.add_argument("part", nargs="?", choices=["time"], help="the same as --only 'time/*'")
    parser.add_argument("--only", action="append", default=[], metavar="PATTERN", help="such as 'instructions/cvt*'")
    parser.add_argument("--seconds", type=int, default=450, metavar="N", help="for all jobs; default: 450")
    parser.add_argument("--out", default="results.json", metavar="FILE", help="default: results.json")
    return parser.parse_args(words)


def installed_version(package: str) -> str | None:
    try:
        return importlib.metadata.version(package)
    except importlib.metadata.PackageNotFoundError:
        return None


def describe_machine() -> dict[str, Any]:
    version = json.loads(subprocess.run(["bin/tilecheck", "--version", "--json"], stdout=subprocess.PIPE).stdout)
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "format": "tilecheck-device-results",
        "version": 1,
        **json.loads(Path("origin.json").read_text()),
        "started": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "cpu": model[1] if model else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "gpu": version["gpu"],
        "driver": version["driver"],
        "triton": installed_version("triton"),
        "pytorch": installed_version("torch"),
    }


def save(path: Path, machine: dict[str, Any], results: list[Result]) -> None:
    partial = path.with_name(f".{path.name}.partial")
    partial.write_text(json.dumps(machine | {"results": results}, indent=1))
    partial.replace(path)


def show(result: Result) -> None:
    message = "" if result["verdict"] in plan.CLEAN_VERDICTS else result["message"].partition("\n")[0]
    detail = f"{result['seconds'] * 1e6:.1f} us" if "seconds" in result else message
    printable = "".join(character if character.isprintable() else "?" for character in detail)
    print(f"{result['name']} on {result['target']}: {result['verdict']}{detail and ': '}{printable}", flush=True)


def summarise(results: list[Result]) -> None:
    times = {
        (result["name"], result["target"]): result["seconds"] for result in results if result.get("method") == "graph"
    }
    for peer in ("triton", "pytorch"):
        ratios = {
            name: seconds / times[name, "cuda"]
            for (name, target), seconds in times.items()
            if target == peer and (name, "cuda") in times
        }
        if ratios:
            listed = ", ".join(f"{name.removeprefix('time/')} {ratio:.2f}" for name, ratio in ratios.items())
            print(f"our speed / {peer}'s: {listed}; geometric mean {statistics.geometric_mean(ratios.values()):.2f}")
    counts = Counter("passed" if result["verdict"] in plan.CLEAN_VERDICTS else result["verdict"] for result in results)
    print(f"{len(results)} jobs:", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))


def run_stages(stages: list[list[plan.Job]], seconds: int, machine: dict[str, Any], out: Path) -> list[Result]:
    deadline = time.monotonic() + seconds
    results: list[Result] = []
    for jobs in filter(None, stages):
        workers = 1 if jobs[0].is_timing else min(machine["cores"], MOST_WORKERS)
        try:
            for result in pool.run(jobs, workers, deadline, seconds / JOB_SHARE):
                show(result)
                results.append(result)
        finally:
            save(out, machine, results)
    return results


def exit_code(results: list[Result]) -> int:
    verdicts = {result["verdict"] for result in results}
    if verdicts == {"skipped"}:
        return EXIT_CODES["unchecked"]
    return next((code for verdict, code in EXIT_CODES.items() if verdict in verdicts), 0)


def main() -> int:
    options = parse(sys.argv[2:])
    out = Path(sys.argv[1], options.out)
    patterns = options.only + (["time/*"] if options.part else []) or ["*"]
    stages = [[job for job in jobs if any(fnmatchcase(job.name, each) for each in patterns)] for jobs in plan.stages()]
    if not any(stages) or not os.access(out.parent, os.W_OK):
        print(f"error: cannot write {out}" if any(stages) else "error: no job has such a name", file=sys.stderr)
        return EXIT_CODES["error"]
    machine = describe_machine()
    if not machine["gpu"]:
        print("there is no CUDA device of sm_80 or later", file=sys.stderr)
        return EXIT_CODES["unchecked"]
    print(f"{machine['gpu']}, driver {machine['driver']}", flush=True)
    # A session that is cut off keeps what it has.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="tilecheck-", ignore_cleanup_errors=True) as scratch:
        os.environ.update(TMPDIR=scratch, TRITON_CACHE_DIR=scratch, TRITON_DISABLE_LINE_INFO="1")
        try:
            results = run_stages(stages, options.seconds, machine, out)
        except KeyboardInterrupt:
            print(f"interrupted; {out} has the results so far", file=sys.stderr)
            return 130
    summarise(results)
    print(f"wrote {out}")
    return exit_code(results)


if __name__ == "__main__":
    sys.exit(main())
