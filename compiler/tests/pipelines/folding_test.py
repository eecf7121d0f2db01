"""The constant folder has its own arithmetic. Here it is held against the interpreter's, on edge values."""

import itertools
import subprocess

import pytest

WRAPPING = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui"]
SHIFTS = ["shli", "shrsi", "shrui"]
COMPARISONS = [f"cmpi {name}," for name in ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")]


def edges(width):
    return [0, 1] if width == 1 else [0, 1, -1, 7, -7, 2 ** (width - 1) - 1, -(2 ** (width - 1))]


def check_folding(diff, tmp_path, expressions):
    """Each expression is its operands' values and type, its text with {} for them, and its result's type."""
    lines = []
    for i, (values, source, text, _) in enumerate(expressions):
        names = [f"%c{i}_{j}" for j in range(len(values))]
        lines += [f"{name} = arith.constant {value} : {source}" for name, value in zip(names, values, strict=True)]
        lines.append(f"%r{i} = arith.{text.format(', '.join(names))}")
    types = ", ".join(result for *_, result in expressions)
    results = ", ".join(f"%r{i}" for i in range(len(expressions)))
    program = tmp_path / "program.mlir"
    program.write_text("\n".join([f"func.func @f() -> ({types}) {{", *lines, f"return {results} : {types}", "}"]))

    assert diff(program, "--passes", "canonicalize", "--exact")["verdict"] == "identical"
    folded = subprocess.check_output(["tilecheck", "opt", program, "--passes", "canonicalize"], text=True)
    assert folded.count("arith.") == folded.count("arith.constant")


@pytest.mark.parametrize("width", [1, 8, 32, 64])
@pytest.mark.parametrize("op", WRAPPING + DIVISIONS + SHIFTS + COMPARISONS)
def test_integer_ops(diff, tmp_path, op, width):
    right = edges(width)
    if op in DIVISIONS:
        width = 16 if width == 1 else width
        right = [value for value in edges(width) if value not in (0, -1)]
    if op in SHIFTS:
        right = [0, width // 2, width - 1]
    result = "i1" if op in COMPARISONS else f"i{width}"
    pairs = itertools.product(edges(width), right)
    check_folding(diff, tmp_path, [(pair, f"i{width}", f"{op} {{}} : i{width}", result) for pair in pairs])


@pytest.mark.parametrize(
    ("op", "width", "result"),
    [(op, width, "i64") for op in ("extsi", "extui") for width in (1, 8, 32)]
    + [("trunci", 64, result) for result in ("i1", "i8", "i32")]
    + [(op, width, "index") for op in ("index_cast", "index_castui") for width in (1, 32)],
)
def test_integer_casts(diff, tmp_path, op, width, result):
    text = f"{op} {{}} : i{width} to {result}"
    check_folding(diff, tmp_path, [([value], f"i{width}", text, result) for value in edges(width)])


@pytest.mark.parametrize("element", ["f32", "f64"])
@pytest.mark.parametrize("op", ["addf", "subf", "mulf", "divf"])
def test_float_ops(diff, tmp_path, op, element):
    values = ["0.1", "-3.0", "16777215.0", "1.0e-22"]
    pairs = itertools.product([*values, "0.0", "-0.0"], values)
    check_folding(diff, tmp_path, [(pair, element, f"{op} {{}} : {element}", element) for pair in pairs])
