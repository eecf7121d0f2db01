"""Every arith and math op, at every width, on edge values: the interpreter against mlir-opt and mlir-runner.

One program serves both, and is interpreted both as it is and in the LLVM dialect. It reads the bits of operands from a
table and leaves the bits of results in a buffer.
"""

import dataclasses
import itertools
import math
import subprocess

import ml_dtypes
import numpy as np
import pytest
from interpret import interpret

INTEGERS = {"i1": 1, "i3": 3, "i8": 8, "i16": 16, "i17": 17, "i32": 32, "i64": 64}
FLOATS = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}
LOWERING = [
    "--convert-math-to-llvm",
    "--convert-math-to-funcs",
    "--convert-math-to-libm",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]


@dataclasses.dataclass
class Case:
    op: str  # Makes %result from %a, %b and %c.
    operand_types: list
    result_type: str
    rows: list
    ulps: int = 0


def width(type_):
    return INTEGERS.get(type_) or ml_dtypes.finfo(FLOATS[type_]).bits


def storage(type_):
    return np.dtype(f"u{width(type_) // 8}")


def edges(type_):
    if type_ in INTEGERS:
        half = 1 << (width(type_) - 1)
        wanted = [0, 1, 2, 3, 7, -1, -2, -7, width(type_) - 1, half - 1, half - 2, -half, 1 - half, half // 3]
        wanted += [(1 << 24) + 1, (1 << 53) + (1 << 29) + 1]
        return sorted({(value + half) % (2 * half) - half for value in wanted})
    info = ml_dtypes.finfo(FLOATS[type_])
    sizes = [0, info.smallest_subnormal, info.tiny, 0.1, 0.5, 1, 1 + float(info.eps), 1.5, 2.5, 127, info.max, math.inf]
    return [float(FLOATS[type_](sign * float(size))) for size in sizes for sign in (1, -1)] + [math.nan]


def to_bits(type_, value):
    return value if type_ in INTEGERS else int(np.array(value, FLOATS[type_]).view(storage(type_)).astype(np.int64))


def always(*_):
    return True


def make_case(op, operand_types, result_type, is_defined=always, ulps=0):
    rows = [row for row in itertools.product(*map(edges, operand_types)) if is_defined(*row)]
    return Case(op, operand_types, result_type, rows, ulps)


def integer_cases(type_):
    bits = width(type_)

    def divides(a, b):
        return b != 0 and (a, b) != (-(1 << (bits - 1)), -1)

    rules = dict.fromkeys(["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"], always)
    rules |= dict.fromkeys(["divsi", "remsi", "floordivsi", "ceildivsi"], divides)
    rules |= dict.fromkeys(["divui", "remui", "ceildivui"], lambda a, b: b != 0)
    rules |= dict.fromkeys(["shli", "shrsi", "shrui"], lambda a, b: 0 <= b < bits)
    pair = [type_, type_]
    for name, rule in rules.items():
        yield make_case(f"%result = arith.{name} %a, %b : {type_}", pair, type_, rule)
    for predicate in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]:
        yield make_case(f"%result = arith.cmpi {predicate}, %a, %b : {type_}", pair, "i1")
    for name in ["mulsi_extended", "mului_extended"]:
        yield make_case(f"%result, %high = arith.{name} %a, %b : {type_}", pair, type_)
        yield make_case(f"%low, %result = arith.{name} %a, %b : {type_}", pair, type_)
    yield make_case(f"%sum, %result = arith.addui_extended %a, %b : {type_}, i1", pair, "i1")
    yield make_case(f"%result = arith.select %a, %b, %c : {type_}", ["i1", *pair], type_)
    for name in ["absi", "ctlz", "cttz", "ctpop"]:
        yield make_case(f"%result = math.{name} %a : {type_}", [type_], type_)
    if bits >= 8:
        yield make_case(f"%result = math.ipowi %a, %b : {type_}", pair, type_, lambda a, b: a != 0 or b >= 0)
    for other in INTEGERS:
        for name in ["extsi", "extui"] if width(other) > bits else ["trunci"] if other != type_ else []:
            yield make_case(f"%result = arith.{name} %a : {type_} to {other}", [type_], other)
    for name in ["index_cast", "index_castui"]:
        op = f"%wide = arith.{name} %a : {type_} to index\n%result = arith.{name} %wide : index to i64"
        yield make_case(op, [type_], "i64")
    for name, other in itertools.product(["sitofp", "uitofp"], FLOATS):
        # LLVM reaches the 16-bit formats through f32, which rounds twice.
        rounds_once = (lambda a: 0 <= a < 1 << 24) if width(other) == 16 else always
        yield make_case(f"%result = arith.{name} %a : {type_} to {other}", [type_], other, rounds_once)


def float_cases(type_):
    pair = [type_, type_]
    for name in ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"]:
        yield make_case(f"%result = arith.{name} %a, %b : {type_}", pair, type_)
    for name in ["maxnumf", "minnumf"]:
        yield make_case(f"%result = arith.{name} %a, %b : {type_}", pair, type_, lambda a, b: a != 0 or b != 0)
    orders = [kind + order for kind in "ou" for order in ["eq", "gt", "ge", "lt", "le", "ne"]]
    for predicate in ["false", "true", "ord", "uno", *orders]:
        yield make_case(f"%result = arith.cmpf {predicate}, %a, %b : {type_}", pair, "i1")
    for name in ["arith.negf", *(f"math.{name}" for name in ["absf", "ceil", "floor", "round", "trunc", "sqrt"])]:
        yield make_case(f"%result = {name} %a : {type_}", [type_], type_)
    yield make_case(f"%result = math.roundeven %a : {type_}", [type_], type_)
    yield make_case(f"%result = math.copysign %a, %b : {type_}", pair, type_, lambda a, b: not math.isnan(b))
    # mlir-opt cannot lower isinf or isnormal, so those have only their conformance cases.
    for name in ["isfinite", "isnan"]:
        yield make_case(f"%result = math.{name} %a : {type_}", [type_], "i1")
    for other in FLOATS:
        if width(other) != width(type_):
            name = "extf" if width(other) > width(type_) else "truncf"
            yield make_case(f"%result = arith.{name} %a : {type_} to {other}", [type_], other)
    for other, bits in INTEGERS.items():
        half = 1 << (bits - 1)
        for name, low, high in [("fptosi", -half - 1, half), ("fptoui", -1, 2 * half)]:
            op = f"%result = arith.{name} %a : {type_} to {other}"
            yield make_case(op, [type_], other, lambda a, low=low, high=high: low < a < high)
    if width(type_) >= 32:
        yield make_case(f"%result = math.fma %a, %b, %c : {type_}", [type_] * 3, type_)
        yield from elementary_cases(type_)


def elementary_cases(type_):
    """The native side calls the system's libm, which is a few ULPs off; special values must still agree."""
    names = "rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh erf erfc"
    for name in [*names.split(), "asinh", "acosh", "atanh"]:
        # MLIR's lowering of these two to LLVM cancels near zero.
        is_sound = (lambda a: not abs(a) < 0.4) if name in ("expm1", "log1p") else always
        yield make_case(f"%result = math.{name} %a : {type_}", [type_], type_, is_sound, ulps=4)
    for name in ["powf", "atan2"]:
        yield make_case(f"%result = math.{name} %a, %b : {type_}", [type_] * 2, type_, ulps=4)


def read_operand(name, type_, column):
    lines = [
        f"%{name}.at = arith.constant {column} : index",
        f"%{name}.bits = memref.load %table[%i, %{name}.at] : TABLE",
    ]
    integer = f"i{width(type_)}"
    cast = "bitcast" if integer == "i64" else "trunci"
    lines.append(f"%{name}.int = arith.{cast} %{name}.bits : i64 to {integer}")
    return [*lines, f"%{name} = arith.bitcast %{name}.int : {integer} to {type_}"]


def loop(case, first):
    integer = f"i{width(case.result_type)}"
    lines = [
        f"%from{first} = arith.constant {first} : index",
        f"%to{first} = arith.constant {first + len(case.rows)} : index",
    ]
    lines.append(f"scf.for %i = %from{first} to %to{first} step %one {{")
    for column, type_ in enumerate(case.operand_types):
        lines += read_operand("abc"[column], type_, column)
    lines += [case.op, f"%int = arith.bitcast %result : {case.result_type} to {integer}"]
    lines.append(f"%bits = arith.{'bitcast' if integer == 'i64' else 'extui'} %int : {integer} to i64")
    return [*lines, "memref.store %bits, %out[%i] : OUT", "}"]


def program(cases):
    rows = []
    loops = []
    for case in cases:
        loops += loop(case, len(rows))
        for row in case.rows:
            bits = [to_bits(type_, value) for type_, value in zip(case.operand_types, row, strict=True)]
            rows.append(bits + [0] * (3 - len(bits)))
    text = f"""memref.global "private" constant @table : TABLE = dense<"0x{np.array(rows, np.int64).tobytes().hex()}">
        func.func @compute() -> OUT {{
          %one = arith.constant 1 : index
          %table = memref.get_global @table : TABLE
          %out = memref.alloc() : OUT
          {chr(10).join(loops)}
          return %out : OUT
        }}
        func.func private @write(i32, index, index) -> index
        func.func @main() {{
          %out = call @compute() : () -> OUT
          %address = memref.extract_aligned_pointer_as_index %out : OUT -> index
          %standard_output = arith.constant 1 : i32
          %size = arith.constant {len(rows) * 8} : index
          %written = call @write(%standard_output, %address, %size) : (i32, index, index) -> index
          return
        }}"""
    return text.replace("TABLE", f"memref<{len(rows)}x3xi64>").replace("OUT", f"memref<{len(rows)}xi64>")


def lower(text, passes):
    return subprocess.run(["mlir-opt", *passes], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def run_natively(lowered):
    # Baseline x86-64 on every host, since all later extensions imply SSE3. AVX-512 BF16 would flush subnormals.
    command = ["mlir-runner", "--entry-point-result=void", "--mattr=-sse3"]
    written = subprocess.run(command, input=lowered.encode(), stdout=subprocess.PIPE, check=True).stdout
    return np.frombuffer(written, np.int64).tolist()


def agree(case, ours, theirs):
    if ours == theirs or case.result_type in INTEGERS:
        return ours == theirs
    values = np.array([ours, theirs]).astype(storage(case.result_type)).view(FLOATS[case.result_type])
    if not np.isfinite(values).all():
        return np.isnan(values).all()
    return abs(ours - theirs) <= case.ulps


@pytest.mark.parametrize("form", ["source", "llvm"])
@pytest.mark.parametrize("type_", [*INTEGERS, *FLOATS])
def test_ops_agree_with_native_code(tmp_path, type_, form):
    cases = [case for case in (integer_cases(type_) if type_ in INTEGERS else float_cases(type_)) if case.rows]
    if (form, type_) == ("llvm", "i64"):
        cases = [case for case in cases if "mul" not in case.op or "extended" not in case.op]  # These need i128.
    text = program(cases)
    # Rounding divisions need this expansion, but it gives maximumf of opposite zeros the wrong sign.
    passes = ["--arith-expand", *LOWERING] if type_ in INTEGERS else LOWERING
    rows = [(case, row) for case in cases for row in case.rows]
    lowered = lower(text, passes)
    if form == "llvm":
        text = f"{lowered}\n// type before lowering: () -> memref<{len(rows)}xi64>\n"
    results = zip(rows, interpret(tmp_path, text, entry="compute")[0].tolist(), run_natively(lowered), strict=True)
    wrong = [
        f"{case.op} on {row}: {ours:#x}, natively {theirs:#x}"
        for (case, row), ours, theirs in results
        if not agree(case, ours, theirs)
    ]
    assert not wrong, "\n".join(wrong[:20])
