"""Fuzzes the stock passes of MLIR releases one at a time, and confirms each wrong result natively.

It needs tilecheck on the PATH. A PREFIX holds bin/mlir-opt, a runner and its library.
"""

import argparse
import json
import os
import re
import resource
import shlex
import subprocess
from pathlib import Path
from typing import Any

import native

# The families on which each pass has something to do. A + parts the options of an affine pass.
PASSES = {
    "linalg": """
        canonicalize cse linalg-fuse-elementwise-ops linalg-fold-unit-extent-dims linalg-generalize-named-ops
        linalg-specialize-generic-ops linalg-inline-scalar-operands convert-elementwise-to-linalg
        fold-tensor-subset-ops eliminate-empty-tensors loop-invariant-subset-hoisting one-shot-bufferize
    """,
    "vector": """
        canonicalize cse convert-vector-to-scf lower-vector-multi-reduction lower-vector-mask fold-memref-alias-ops
        fold-tensor-subset-ops loop-invariant-subset-hoisting int-range-optimizations one-shot-bufferize
    """,
    "loops": """
        canonicalize cse affine-loop-fusion affine-loop-tile=tile-size=2 affine-loop-unroll=unroll-factor=2
        affine-loop-unroll-jam affine-loop-coalescing affine-loop-normalize affine-loop-invariant-code-motion
        affine-scalrep affine-parallelize affine-data-copy-generate=generate-dma=false+fast-mem-space=0
        affine-simplify-structures affine-super-vectorize=virtual-vector-size=4 affine-raise-from-memref lower-affine
        fold-memref-alias-ops expand-strided-metadata flatten-memref mem2reg sroa loop-invariant-code-motion
        scf-for-loop-peeling scf-for-loop-range-folding scf-for-loop-canonicalization scf-parallel-loop-fusion
        scf-parallel-loop-tiling=parallel-loop-tile-sizes=2,3 int-range-optimizations buffer-loop-hoisting
    """,
    "arith": """
        canonicalize sccp int-range-optimizations arith-expand arith-unsigned-when-equivalent
        arith-int-range-narrowing math-expand-ops convert-scf-to-cf scf-for-loop-peeling scf-for-loop-range-folding
        scf-for-to-while loop-invariant-code-motion remove-dead-values
    """,
    "tosa": """
        canonicalize tosa-layerwise-constant-fold tosa-optional-decompositions tosa-reduce-transposes
        tosa-to-linalg-named tosa-to-linalg
    """,
}


def fuzz(*arguments: object) -> dict[str, Any]:
    done = subprocess.run(["tilecheck", "fuzz", *map(str, arguments), "--json"], stdout=subprocess.PIPE, check=False)
    report: dict[str, Any] = json.loads(done.stdout)
    if report["verdict"] == "error":
        raise SystemExit(report["message"])
    return report


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def describe(releases: list[native.Release], finding: dict[str, Any]) -> str:
    line = f"{finding['folder']} x{finding['count']}: {finding['symptom']}"
    if finding["kind"] != "wrong":
        return line
    return f"{line} at {finding.get('op')}; {native.confirm(releases, Path(finding['folder']))}"


def pass_flag(flag: str) -> str:
    """Some affine and TOSA passes must be nested by hand."""
    name, _, option = flag.replace("+", " ").partition("=")
    is_nested = "affine-" in name or "tosa-" in name
    return f"--pass-pipeline=builtin.module(func.func({name}{{{option}}}))" if is_nested else f"--{flag}"


def fuzz_pass(releases: list[native.Release], family: str, flag: str, options: argparse.Namespace) -> None:
    release = releases[0]
    out = options.out / release.prefix.name / f"{family}-{flag.split('=')[0]}"
    command = shlex.join([release.opt, "--mlir-disable-threading", pass_flag(flag)])
    budget = ["--seed", options.seed, "--count", options.count, *options.fuzz_flags]
    report = fuzz("--with", command, "--families", family, "--out", out, *budget)
    (out / "report.json").write_text(json.dumps(report, indent=1))
    print(
        f"{out}: {report['compared']} of {report['programs']} compared; {processor_seconds():.0f} s so far", flush=True
    )
    for finding in report["findings"]:
        print(f"  {describe(releases, finding)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--llvm", type=Path, action="append", required=True, metavar="PREFIX")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=256, help="programs for each pass, family and release")
    parser.add_argument("--only", default="", help="a pattern for names such as llvm-22/loops-canonicalize")
    parser.add_argument("fuzz_flags", nargs="*", help="after --, more flags for tilecheck fuzz")
    options = parser.parse_args()
    os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"  # It would take most of the time of a crash.
    releases = [native.Release(prefix.absolute()) for prefix in options.llvm]
    jobs = [(family, flag) for family, flags in PASSES.items() for flag in flags.split()]
    for release in releases:
        others = [other for other in releases if other != release]
        for family, flag in jobs:
            if flag.split("=")[0] in release.passes and re.search(
                options.only, f"{release.prefix.name}/{family}-{flag}"
            ):
                fuzz_pass([release, *others], family, flag, options)
    print(f"{processor_seconds():.0f} s of processor time")


if __name__ == "__main__":
    main()
