"""Confirms a wrong result without the interpreter: runs a case natively, before and after the pass.

A case is a folder from `tilecheck fuzz --with` or `tilecheck reduce`. A PREFIX holds bin/mlir-opt, a runner and its
library. The first is the release under test; others give a second opinion on the source.
"""

import argparse
import dataclasses
import functools
import json
import re
import subprocess
import tempfile
from pathlib import Path

import driver
import ml_dtypes
import numpy as np
from numpy.typing import NDArray

# Many lowering passes fold as they go, and so may hold the very bug in question. So each group runs only if the program
# matches its pattern. Passes that a release lacks are left out.
LOWERING = [
    (r"tosa\.", "tosa-to-linalg-pipeline,tosa-to-arith=include-apply-rescale,tosa-to-tensor"),
    (r"vector\.mask", "lower-vector-mask"),
    ("tensor<", "convert-elementwise-to-linalg"),
    (r"tensor\.pad", "convert-tensor-to-linalg"),
    (r"tensor\.(empty|pad)", "empty-tensor-to-alloc-tensor"),
    ("tensor<", "one-shot-bufferize=bufferize-function-boundaries"),
    (r"tensor<|bufferization\.", "convert-bufferization-to-memref"),
    (r"tensor<|linalg\.", "convert-linalg-to-loops"),
    ("vector<", "lower-vector-multi-reduction,convert-vector-to-scf"),
    (r"tensor<|subview|_shape|strided", "expand-strided-metadata"),
    ("linearize_index", "affine-expand-index-ops"),
    ("", "lower-affine,convert-scf-to-cf"),
    ("vector<", "convert-vector-to-llvm,lower-affine"),
    (r"math\.", "convert-math-to-llvm,convert-math-to-funcs,convert-math-to-libm,convert-scf-to-cf"),
    (r"vector<", "convert-vector-to-llvm"),
    ("", "convert-math-to-llvm,convert-arith-to-llvm"),
    (r"arith\.(ceil|floor)div", "arith-expand,convert-arith-to-llvm"),
    ("", "convert-memref-to-llvm,finalize-memref-to-llvm,convert-index-to-llvm,convert-func-to-llvm"),
    ("", "convert-cf-to-llvm,convert-ub-to-llvm,reconcile-unrealized-casts"),
]
FLOATS = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}
EPSILONS = {"f16": 2.0**-10, "bf16": 2.0**-7, "f32": 2.0**-23, "f64": 2.0**-52}
# A difference within this many units of a format's precision is not counted, so rounding confirms nothing.
SLACK = 64
TIME_LIMIT = 30
# So that a read of memory that was never written shows.
FILL_NEW_MEMORY = "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=164"
CONFIRMED = "confirmed"

Array = NDArray[np.generic]


class CannotRunError(Exception):
    pass


def output_of(command: list[str], text: str = "") -> str:
    try:
        done = subprocess.run(
            command, input=text, capture_output=True, text=True, errors="replace", timeout=TIME_LIMIT, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise CannotRunError(f"{command[0]} ran for over {TIME_LIMIT} seconds") from error
    if done.returncode != 0:
        complaints = re.findall(r"(?:error: |mlir::).*", done.stderr)
        raise CannotRunError(complaints[0][:200] if complaints else f"status {done.returncode}")
    return done.stdout


@dataclasses.dataclass(frozen=True)
class Release:
    prefix: Path

    @property
    def opt(self) -> str:
        return str(self.prefix / "bin/mlir-opt")

    @functools.cached_property
    def passes(self) -> set[str]:
        return set(re.findall(r"^ +--([\w-]+)", output_of([self.opt, "--help"]), re.MULTILINE))

    def generic(self, text: str) -> str:
        return output_of([self.opt, "--mlir-print-op-generic", "--mlir-print-local-scope"], text)

    def lower(self, text: str) -> str:
        steps = [step for pattern, group in LOWERING if re.search(pattern, text) for step in group.split(",")]
        flags = [f"--{step}" for step in steps if step.split("=")[0] in self.passes]
        return output_of([self.opt, *flags], text)

    def execute(self, text: str) -> list[int] | None:
        """The numbers that the driver prints. None if the compiled program crashes or never ends."""
        runner = next(self.prefix.glob("bin/mlir-*runner"))
        library = next(self.prefix.glob("lib/libmlir_c_runner_utils.so*"))
        command = [str(runner), "-e", driver.NAME, "--entry-point-result=void", f"--shared-libs={library}"]
        command = ["env", FILL_NEW_MEMORY, *command]
        lowered = self.lower(text)
        try:
            done = subprocess.run(
                command, input=lowered, capture_output=True, text=True, timeout=TIME_LIMIT, check=False
            )
        except subprocess.TimeoutExpired:
            return None
        if done.returncode > 0 or "llvm::orc" in done.stderr:
            raise CannotRunError(done.stderr.partition("\n")[0][:200])
        return None if done.returncode else [int(word) % (1 << 64) for word in done.stdout.split()]


def read_argument(folder: Path, value: str | int, element: str) -> Array:
    if str(value).endswith(".npy"):
        return np.asarray(np.load(folder / str(value)))
    if element in FLOATS:
        return np.array(float(value), FLOATS[element])
    return np.array(bool(value) if element == "i1" else int(value))


def interpret(folder: Path, outputs: list[tuple[str, str]]) -> list[tuple[str, str, int]]:
    """The name, the type and the bits of each element that the interpreter gives for the source."""
    elements = []
    with tempfile.TemporaryDirectory() as scratch:
        output_of(["tilecheck", "run", str(folder), "--out", scratch])
        for name, element in outputs:
            array = np.load(Path(scratch) / f"{name}.npy")
            mask = (1 << (64 if element == "index" or element in FLOATS else int(element[1:]))) - 1
            for at, bits in enumerate(array.reshape(-1).view(f"u{array.itemsize}").tolist()):
                elements.append((f"{name}[{at}]", element, bits & mask))
    return elements


def number(element: str, bits: int) -> float:
    if element not in FLOATS:
        return bits - (bits >> 63 << 64)
    return float(np.array(bits, f"u{driver.FLOAT_WIDTHS[element] // 8}").view(FLOATS[element]))


def agree(element: str, one: int, other: int) -> bool:
    if one == other or element not in FLOATS:
        return one == other
    a, b = number(element, one), number(element, other)
    if a == b or not np.isfinite([a, b]).all():
        return bool(np.isnan([a, b]).all())
    return abs(a - b) <= SLACK * EPSILONS[element] * max(abs(a), abs(b))


def difference(elements: list[tuple[str, str, int]], native: list[int] | None) -> str | None:
    if native is None:
        return "it crashes or never ends"
    if len(native) != len(elements):
        return f"it gives {len(native)} elements, not {len(elements)}"
    for (name, element, expected), bits in zip(elements, native, strict=True):
        if not agree(element, expected, bits):
            return f"{name} is {number(element, bits)}, not {number(element, expected)}"
    return None


class Case:
    def __init__(self, release: Release, folder: Path) -> None:
        description = json.loads((folder / "case.json").read_text())
        self.entry = description["entry"]
        self.source = (folder / "program.mlir").read_text()
        inputs, results = driver.signature(release.generic(self.source), self.entry)
        pairs = zip(description["args"], inputs, strict=True)
        self.arrays = [read_argument(folder, value, type_.element) for value, type_ in pairs]
        self.buffers = [position for position, type_ in enumerate(inputs) if type_.kind == "memref"]
        outputs = [(f"arg{position}", inputs[position].element) for position in self.buffers]
        outputs += [(f"result{position}", type_.element) for position, type_ in enumerate(results)]
        self.elements = interpret(folder, outputs)

    def departure(self, release: Release, text: str) -> str | None:
        """How a native run of the text departs from the interpreter's run of the source."""
        generic = release.generic(text)
        end = generic.rindex("})")
        call = driver.driver_text(self.entry, driver.signature(generic, self.entry), self.arrays, self.buffers)
        return difference(self.elements, release.execute(f"{generic[:end]}{call}\n{generic[end:]}"))

    def doubt(self, release: Release) -> str | None:
        try:
            change = self.departure(release, self.source)
        except CannotRunError as error:
            return f"cannot run: {error}"
        return change and f"disputed: in a native run of the source {change}"


def confirm(releases: list[Release], folder: Path) -> str:
    """One line, which starts with CONFIRMED only if the source runs as interpreted and the pass's output does not.

    The first release made the output. The others are tried on the source if it has the same bug in its lowering.
    """
    try:
        case = Case(releases[0], folder)
        doubt = case.doubt(releases[0])
        if doubt and all(case.doubt(other) for other in releases[1:]):
            return doubt
        change = case.departure(releases[0], (folder / "after.mlir").read_text())
    except (CannotRunError, OSError, ValueError) as error:
        return f"cannot run: {error}"
    return f"{CONFIRMED}: after the pass {change}" if change else "not shown: both native runs are right"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--llvm", type=Path, action="append", required=True, metavar="PREFIX")
    parser.add_argument("cases", type=Path, nargs="+", metavar="CASE")
    options = parser.parse_args()
    releases = [Release(prefix) for prefix in options.llvm]
    lines = [confirm(releases, folder) for folder in options.cases]
    for folder, line in zip(options.cases, lines, strict=True):
        print(f"{folder}: {line}")
    return int(not all(line.startswith(CONFIRMED) for line in lines))


if __name__ == "__main__":
    raise SystemExit(main())
