"""The command line. The script `run` puts the checkout's root before the user's words."""

import argparse
import fcntl
import math
import signal
import sqlite3
import sys
from pathlib import Path

from . import bisection, bundle_results, execute, machine, night
from .history import History
from .records import TARGETS, NightlyError


def target_list(text: str) -> list[str]:
    targets = text.split(",")
    if unknown := set(targets) - set(TARGETS):
        raise argparse.ArgumentTypeError(f"there is no target '{min(unknown)}'; there are {', '.join(TARGETS)}")
    return targets


def parse(words: list[str]) -> argparse.Namespace:
    description = "Run the suites on every target, and report what changed since the last night."
    parser = argparse.ArgumentParser(prog="tools/nightly/run", description=description, allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="holds the history and the reports")
    parser.add_argument("--on", type=target_list, metavar="LIST", help="targets that must run; default: those present")
    parser.add_argument("--filter", default="*", metavar="PATTERN", help="the cases to run, such as 'triton/*'")
    parser.add_argument("--fuzz-seconds", type=float, default=600, metavar="N", help="default: 600")
    parser.add_argument("--seed", type=int, metavar="N", help="for the fuzzer; default: the date")
    parser.add_argument("--import", dest="results", type=Path, metavar="FILE", help="add a GPU bundle's results.json")
    parser.add_argument("--bisect", nargs=2, metavar=("CASE", "TARGET"), help="find the commit that broke a check")
    parser.add_argument("--good", metavar="COMMIT", help="for --bisect; default: that of the last night that passed")
    parser.add_argument("--bad", metavar="COMMIT", help="for --bisect; default: that of the night after it")
    options = parser.parse_args(words)
    if not 0 <= options.fuzz_seconds < math.inf or not 0 <= (options.seed or 0) < 2**63:
        parser.error("--fuzz-seconds or --seed is out of range")
    if (options.good or options.bad) and not options.bisect:
        parser.error("--good and --bad go with --bisect")
    if options.results and options.bisect:
        parser.error("--import and --bisect exclude each other")
    return options


def run(root: Path, state: Path, options: argparse.Namespace) -> int:
    history = History(state / "history.sqlite")
    if options.results:
        visit, results = bundle_results.read(options.results)
        if history.has(visit):
            raise NightlyError(f"{options.results}: the history has these results already")
        return int(night.record(state, history, visit, results))
    if options.bisect:
        name, target = options.bisect
        past = history.past(name, target, most=None)
        if not past:
            raise NightlyError(f"the history has no run of '{name}' on '{target}'")
        if past[-1][1].check.is_imported:
            raise NightlyError(f"'{name}' ran in a bundle, so it cannot be bisected here")
        print(bisection.bisect(root, past, options.good, options.bad))
        return 0
    execute.build(root)
    tonight = machine.describe(root, options.on, options.seed)
    return int(night.run(root, state, history, tonight, options.filter, options.fuzz_seconds))


def main() -> int:
    root, options = Path(sys.argv[1]), parse(sys.argv[2:])
    state = options.folder.resolve()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        state.mkdir(parents=True, exist_ok=True)
        with (state / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return run(root, state, options)
    except BlockingIOError:
        print(f"error: another run is using {state}", file=sys.stderr)
    except (NightlyError, OSError, sqlite3.Error) as error:
        print(f"error: {error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("interrupted; the history is as it was", file=sys.stderr)
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
