"""Buries each mlir-opt miscompilation of a folder in unrelated code, and times `tilecheck reduce` on it.

    python tools/benchmarks/reduce.py conformance/logs/wrong --mlir-opt {16=PATH,19=PATH,22=PATH}

The unrelated code goes into the case's own function, before, between and after its statements. All of it is live: it
reads new arguments, and ends in stores and in new results. Where that hides the fault, as from a pass that looks only
at a function's first op, it keeps out of the middle, then of the start, and at last goes into a function of its own.
"""

import argparse
import json
import random
import re
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from timing import TILECHECK

MOST_OPS = 24
MOST_SECONDS = 60
LAYOUTS = [("before", "between", "after"), ("before", "after"), ("after",), ("callee",)]
PARAMETERS = "%nints: memref<8xi32>, %nfloats: memref<8xf32>, %nseed: i32"


class Filler:
    """Writes statements that are defined on any input, in a syntax that every release since 16 reads."""

    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)
        self.integer = "%nseed"
        self.names = 0
        self.ops = 0
        self.results: list[tuple[str, str]] = []

    def name(self) -> str:
        self.names += 1
        return f"%n{self.names}"

    def chain(self, value: str, element: str) -> tuple[list[str], str]:
        lines = []
        operations = ["addi", "muli", "xori", "subi", "maxsi"] if element == "i32" else ["addf", "subf", "mulf"]
        for _ in range(self.random.randint(1, 3)):
            constant, result = self.name(), self.name()
            number = self.random.randint(2, 99) if element == "i32" else self.random.randint(1, 7) / 4
            lines.append(f"{constant} = arith.constant {number} : {element}")
            lines.append(f"{result} = arith.{self.random.choice(operations)} {value}, {constant} : {element}")
            value = result
        return lines, value

    def arithmetic(self) -> list[str]:
        lines, self.integer = self.chain(self.integer, "i32")
        if self.random.random() < 0.3:
            self.results.append((self.integer, "i32"))
        return lines

    def loop(self, dialect: str) -> list[str]:
        buffer, element = self.random.choice([("%nints", "i32"), ("%nfloats", "f32")])
        index, loaded = self.name(), self.name()
        body, value = self.chain(loaded, element)
        if dialect == "affine":
            lines = [f"affine.for {index} = 0 to 8 {{"]
        else:
            low, high, step = self.name(), self.name(), self.name()
            lines = [f"{name} = arith.constant {number} : index" for name, number in [(low, 0), (high, 8), (step, 1)]]
            lines.append(f"scf.for {index} = {low} to {high} step {step} {{")
        body.insert(0, f"{loaded} = {dialect}.load {buffer}[{index}] : memref<8x{element}>")
        body.append(f"{dialect}.store {value}, {buffer}[{index}] : memref<8x{element}>")
        return [*lines, *(f"  {line}" for line in body), "}"]

    def branch(self) -> list[str]:
        condition, result = self.name(), self.name()
        body, value = self.chain(self.integer, "i32")
        lines = [
            f"{condition} = arith.cmpi sgt, {self.integer}, %nseed : i32",
            f"{result} = scf.if {condition} -> (i32) {{",
            *(f"  {line}" for line in [*body, f"scf.yield {value} : i32"]),
            "} else {",
            f"  scf.yield {self.integer} : i32",
            "}",
        ]
        self.integer = result
        return lines

    def vector(self) -> list[str]:
        lanes, squares, total = self.name(), self.name(), self.name()
        lines = [
            f"{lanes} = vector.broadcast {self.integer} : i32 to vector<4xi32>",
            f"{squares} = arith.muli {lanes}, {lanes} : vector<4xi32>",
            f"{total} = vector.reduction <add>, {squares} : vector<4xi32> into i32",
        ]
        self.results.append((total, "i32"))
        return lines

    def statements(self, ops: int) -> list[str]:
        """Return lines until the filler has written this many ops in all."""
        loops = [partial(self.loop, dialect) for dialect in ("affine", "memref")]
        kinds: list[Callable[[], list[str]]] = [self.arithmetic, self.branch, self.vector, *loops]
        lines = []
        while self.ops < ops:
            new = self.random.choice(kinds)()
            self.ops += sum(not line.startswith("}") for line in new)
            lines += [f"  {line}" for line in new]
        return lines


def split_list(text: str) -> list[str]:
    return [item.strip() for item in re.findall(r"(?:[^,<]|<[^>]*>)+", text)]


def columns(results: list[tuple[str, str]]) -> tuple[str, str]:
    return ", ".join(value for value, _ in results), ", ".join(spelling for _, spelling in results)


def function(head: str, body: list[str], results: list[tuple[str, str]]) -> list[str]:
    """The head ends where the filler's parameters start."""
    values, types = columns(results)
    return [f"{head}{PARAMETERS}) -> ({types}) {{", *body, f"  return {values} : {types}", "}"]


def bury(program: str, filler: Filler, ops: int, layout: tuple[str, ...]) -> str:
    """Add the ops to @main, which is the last function and has its signature and its return on one line each."""
    lines = program.rstrip().splitlines()
    if lines[0] == "module {":
        lines = [line.removeprefix("  ") for line in lines[1:-1]]
    start = next(number for number, line in enumerate(lines) if "@main(" in line)
    head = re.sub(r"\)( ->.*)? \{$", "", lines[start])
    body = lines[start + 1 : -2]
    statements = [number for number, line in enumerate(body) if re.match(r"  [%a-z]", line)]
    places = {"before": 0, "between": filler.random.choice(statements)}
    gaps = [places.get(name, len(body)) for name in layout]
    pieces = body[: gaps[0]]
    for number, (gap, end) in enumerate(zip(gaps, [*gaps[1:], len(body)], strict=True)):
        pieces += [*filler.statements(ops * (number + 1) // len(gaps)), *body[gap:end]]
    results = [*filler.results, (filler.integer, "i32")]
    others = lines[:start]
    if layout == ("callee",):
        others += function("func.func private @unrelated(", pieces[len(body) :], results)
        _, types = columns(results)
        call = f"func.call @unrelated(%nints, %nfloats, %nseed) : (memref<8xi32>, memref<8xf32>, i32) -> ({types})"
        results = [(f"%called#{number}", element) for number, (_, element) in enumerate(results)]
        pieces = [*body, f"  %called:{len(results)} = {call}"]

    values, _, types = lines[-2].partition("return")[2].partition(" : ")
    place = filler.random.randint(0, len(results))
    results[place:place] = zip(split_list(values), split_list(types), strict=True)
    return "\n".join([*others, *function(f"{head}, ", pieces, results), ""])


def write_buried(source: Path, case: dict[str, Any], folder: Path, ops: int, command: str) -> None:
    folder.mkdir(parents=True)
    for argument in case["args"]:
        if isinstance(argument, str):
            shutil.copyfile(source / argument, folder / argument)
    np.save(folder / "ints.npy", np.arange(-3, 5, dtype=np.int32))
    np.save(folder / "floats.npy", np.linspace(-1, 1, 8, dtype=np.float32))
    (folder / "case.json").write_text(
        json.dumps({"entry": "main", "args": [*case["args"], "ints.npy", "floats.npy", 7]})
    )
    for layout in LAYOUTS:
        program = bury((source / "program.mlir").read_text(), Filler(source.name), ops, layout)
        (folder / "program.mlir").write_text(program)
        if (
            subprocess.run([TILECHECK, "diff", folder, "--with", command], capture_output=True, check=False).returncode
            == 1
        ):
            return


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(folder: Path, command: str, guilty: str) -> bool:
    """Print a row, and return whether it meets the target."""
    start, start_processor = time.perf_counter(), processor_seconds()
    words: list[str | Path] = [TILECHECK, "reduce", folder, "--with", command, "--out", folder / "reduced", "--json"]
    report = json.loads(subprocess.run(words, capture_output=True, check=False).stdout)
    seconds, processor = time.perf_counter() - start, processor_seconds() - start_processor
    if report["verdict"] != "ok":
        print(f"{folder.name:34} {report['message']}", flush=True)
        return False
    is_met = bool(report["ops"] <= MOST_OPS and seconds < MOST_SECONDS and report.get("pass") == guilty)
    figures = f"{report['ops_before']:6} {report['ops']:5} {report['attempts']:8} {seconds:7.1f} {processor:6.1f}"
    print(f"{folder.name:34} {figures}  {report.get('pass')}{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="only these cases")
    parser.add_argument("--mlir-opt", nargs="+", required=True, metavar="VERSION=PATH")
    parser.add_argument("--ops", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="a new folder for the buried and the reduced cases")
    options = parser.parse_args()
    programs = dict(given.split("=", 1) for given in options.mlir_opt)

    print(f"{'case':34} buried   ops attempts seconds    CPU  pass")
    met = []
    with tempfile.TemporaryDirectory() as scratch:
        for description in sorted(options.folder.glob("*/case.json")):
            name, case = description.parent.name, json.loads(description.read_text())
            release = re.match(r"mlir-opt (\d+)", case.get("producer", ""))
            if not release or name.startswith("planted_") or (options.names and name not in options.names):
                continue
            if release[1] not in programs:
                parser.error(f"{name} needs --mlir-opt {release[1]}=PATH")
            folder = (options.keep or Path(scratch)) / name
            command = f"{shlex.quote(programs[release[1]])} {case['pipeline']}"
            write_buried(description.parent, case, folder, options.ops, command)
            met.append(measure(folder, command, case["guilty"]["pass"]))
    print(f"{sum(met)} of {len(met)} have at most {MOST_OPS} ops within {MOST_SECONDS} seconds")
    sys.exit(0 if met and all(met) else 1)


if __name__ == "__main__":
    main()
