"""Grows each axis of tilecheck's input tenfold, and prints by how much its processor time and peak memory grow.

    python3 tools/benchmarks/scaling.py [AXIS]...

It exits with 1 if either grew more than elevenfold.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import TILECHECK, print_heading, print_row, usage

GROWTH = 10
LARGEST_RATIO = 11
REPEATS = 5

# Writes an input of the given size into a folder, and returns tilecheck's arguments.
Axis = Callable[[int, Path], list[str]]


def write(path: Path, *parts: str) -> str:
    path.write_text("".join(parts))
    return str(path)


def function(name: str, body: str, result: str = "%r") -> str:
    return f"func.func {name}(%a: i32) -> i32 {{\n{body}  return {result} : i32\n}}\n"


def doubling(number: int, unused: int = 0) -> str:
    return function(f"@f{number}", f"  %c = arith.constant {unused} : i32\n  %r = arith.addi %a, %a : i32\n")


def header(when: str) -> str:
    return f"\n// -----// IR Dump {when} CSE (cse) //----- //\n"


def chain(size: int) -> str:
    lines = (f"  %v{i + 1} = arith.addi %v{i}, %a : i32\n" for i in range(size))
    return function("@main", "  %v0 = arith.addi %a, %a : i32\n" + "".join(lines), f"%v{size}")


def ops(size: int, folder: Path) -> list[str]:
    return ["diff", write(folder / "a.mlir", chain(size)), write(folder / "b.mlir", chain(size), "\n"), "--arg=3"]


def branches(size: int) -> str:
    lines = (
        f"^b{i}(%v{i}: i32):\n  %w{i} = arith.addi %v{i}, %first : i32\n  %c{i} = arith.cmpi eq, %w{i}, %a : i32\n"
        f"  cf.cond_br %c{i}, ^b{size}(%a : i32), ^b{i + 1}(%w{i} : i32)\n"
        for i in range(size)
    )
    start = "  %first = arith.addi %a, %a : i32\n  cf.br ^b0(%a : i32)\n"
    return function("@main", start + "".join(lines) + f"^b{size}(%r: i32):\n")


def blocks(size: int, folder: Path) -> list[str]:
    return ["diff", write(folder / "a.mlir", branches(size)), write(folder / "b.mlir", branches(size), "\n"), "--arg=3"]


def functions_of_a_pair(size: int, folder: Path) -> list[str]:
    before = write(folder / "a.mlir", *(doubling(i) for i in range(size)))
    return ["diff", before, write(folder / "b.mlir", *(doubling(i, 1) for i in range(size)))]


def log_of_functions(size: int, folder: Path, *dumps: str) -> list[str]:
    program = write(folder / "a.mlir", *(doubling(i) for i in range(size)))
    return ["diff", program, "--log", write(folder / "passes.log", *dumps), "--entry=f0", "--arg=3"]


def functions_dumped_after(size: int, folder: Path) -> list[str]:
    return log_of_functions(size, folder, *(header("After") + doubling(i, 1) for i in range(size)))


def functions_dumped_before(size: int, folder: Path) -> list[str]:
    module = "module {\n" + "".join("  " + line + "\n" for i in range(size) for line in doubling(i, 1).splitlines())
    dumps = (header("Before") + doubling(i) for i in range(size))
    return log_of_functions(size, folder, *dumps, header("Before"), module, "}\n")


def functions_with_no_program(size: int, folder: Path) -> list[str]:
    dumps = (header("After") + doubling(i, unused) for i in range(size) for unused in range(3))
    return ["diff", "--log", write(folder / "passes.log", *dumps)]


def passes(size: int, folder: Path) -> list[str]:
    return log_of_functions(1, folder, *(header("After") + doubling(0, i) for i in range(size)))


def inlined_calls(size: int, folder: Path) -> list[str]:
    calls = (f"  %v{i + 1} = func.call @f0(%v{i}) : (i32) -> i32\n" for i in range(size))
    main = function("@main", "  %v0 = arith.addi %a, %a : i32\n" + "".join(calls), f"%v{size}")
    return ["opt", write(folder / "a.mlir", doubling(0), main), "--passes=inline"]


def scalar_arguments(size: int, folder: Path) -> list[str]:
    arguments = ", ".join(f"%a{i}: i32" for i in range(size))
    text = f"func.func @main({arguments}) -> i32 {{\n  return %a0 : i32\n}}\n"
    return ["diff", write(folder / "a.mlir", text), write(folder / "b.mlir", text, "\n")]


def elements(size: int, folder: Path) -> list[str]:
    text = function("@main", "  %r = arith.addi %a, %a : i32\n").replace("i32", f"tensor<{size}xi32>")
    write(folder / "program.mlir", text.replace("addi", "addf").replace("i32", "f32"))
    write(folder / "case.json", json.dumps({"args": [{"shape": [size], "type": "f32"}]}))
    return ["diff", str(folder), write(folder / "b.mlir", (folder / "program.mlir").read_text(), "\n")]


SMALLER_SIZES: dict[Axis, int] = {
    ops: 5000,
    blocks: 2000,
    functions_of_a_pair: 200,
    functions_dumped_after: 1000,
    functions_dumped_before: 1000,
    functions_with_no_program: 400,
    passes: 500,
    inlined_calls: 2000,
    scalar_arguments: 160,
    elements: 400_000,
}


def measure(axis: Axis, size: int) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(TILECHECK), *axis(size, Path(folder))]
        return min(usage(command) for _ in range(REPEATS))


def main() -> int:
    print_heading("axis", "sizes", "processor seconds", "growth", "peak MB", "growth")
    worst = 0.0
    for axis, size in SMALLER_SIZES.items():
        if sys.argv[1:] and axis.__name__ not in sys.argv[1:]:
            continue
        (seconds, peak), (more_seconds, higher_peak) = measure(axis, size), measure(axis, size * GROWTH)
        print_row(
            axis.__name__.replace("_", " "),
            f"{size:,} to {size * GROWTH:,}",
            f"{seconds:.3f} to {more_seconds:.3f}",
            f"{more_seconds / seconds:.1f}",
            f"{peak / 1e6:.0f} to {higher_peak / 1e6:.0f}",
            f"{higher_peak / peak:.1f}",
        )
        worst = max(worst, more_seconds / seconds, higher_peak / peak)
    return int(worst > LARGEST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
