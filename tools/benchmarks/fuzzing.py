"""Measures how many programs `tilecheck fuzz` checks in a second, on one core."""

import argparse
import resource

from timing import TILECHECK, environment, print_heading, print_row, run_json


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", default="10", help="for each row")
    options = parser.parse_args()
    mlir_opt = environment("environment.yml") / "mlir-opt"
    subjects = {
        "`--passes canonicalize`": ["--passes", "canonicalize"],
        "the whole compiler": [],
        "the whole compiler, `--on cpu`": ["--on", "cpu"],
        "`--with 'mlir-opt --cse'`": ["--with", f"{mlir_opt} --cse", "--families", "arith,loops,vector,linalg"],
    }
    print_heading("subject", "programs a second", "for each second of processor time", "changed")
    for name, flags in subjects.items():
        start = processor_seconds()
        report = run_json(
            [TILECHECK, "fuzz", *flags, "--seconds", options.seconds, "--threads", "1", "--json"], check=False
        )
        programs = report["programs"]
        rates = [f"{programs / seconds:,.0f}" for seconds in (report["seconds"], processor_seconds() - start)]
        print_row(name, *rates, f"{report['changed'] / programs:.0%}")


if __name__ == "__main__":
    main()
