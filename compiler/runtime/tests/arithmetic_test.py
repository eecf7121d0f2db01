"""Holds the arithmetic of compiled code against the interpreter's, and the composites against NumPy."""

import itertools
import math
import subprocess

import numpy as np
import pytest

RANDOM = np.random.default_rng(1)
WIDTHS = {
    "f64": 64,
    "f32": 32,
    "f16": 16,
    "bf16": 16,
    "f8E5M2": 8,
    "f8E4M3FN": 8,
    "f8E4M3": 8,
    "f8E3M4": 8,
    "f8E4M3FNUZ": 8,
    "f8E5M2FNUZ": 8,
    "f8E8M0FNU": 8,
    "f4E2M1FN": 4,
}
ROUNDINGS = ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]


def run(folder, target, element, inputs, formulas):
    """Return one f64 or i64 array for each (text, type) formula on %a, %b and %c, which are given as bits."""
    count, width = len(inputs[0]), 8 * inputs[0].itemsize
    body = [f"%{name} = arith.bitcast %{name}_bits : <i{width}> to <{element}>" for name in "abc"[: len(inputs)]]
    wide_types = ["i64" if type_.startswith("i") else "f64" for _, type_ in formulas]
    for number, ((text, type_), wide) in enumerate(zip(formulas, wide_types, strict=True)):
        widen = "bitcast" if type_ == wide else "extsi" if wide == "i64" else "extf"
        body.append(text.replace("%r", f"%r{number}").replace("%t", f"%t{number}"))
        body.append(f"%wide{number} = arith.{widen} %r{number} : <{type_}> to <{wide}>")
    parameters = ", ".join(f"%{name}_bits: <i{width}>" for name in "abc"[: len(inputs)])
    results = ", ".join(f"<{wide}>" for wide in wide_types)
    body.append(f"return {', '.join(f'%wide{number}' for number in range(len(formulas)))} : {results}")
    text = f"func.func @main({parameters}) -> ({results}) {{\n" + "\n".join(body) + "\n}"
    (folder / "program.mlir").write_text(text.replace("<", f"tensor<{count}x"))

    command = ["tilecheck", "run", str(folder / "program.mlir"), "--on", target, "--out", str(folder / target)]
    for number, bits in enumerate(inputs):
        np.save(folder / f"in{number}.npy", bits.view(f"i{bits.itemsize}"))
        command += ["--arg", str(folder / f"in{number}.npy")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return [np.load(folder / target / f"result{number}.npy") for number in range(len(formulas))]


def run_both(folder, element, inputs, formulas):
    compiled = run(folder, "cpu", element, inputs, formulas)
    return zip(formulas, compiled, run(folder, "interpreter", element, inputs, formulas), strict=True)


def assert_same_bits(folder, element, inputs, formulas):
    for (text, _), got, expected in run_both(folder, element, inputs, formulas):
        wrong = (got.view("i8") != expected.view("i8")) & ~(np.isnan(got) & np.isnan(expected))
        assert not wrong.any(), (text, [bits[wrong][:3] for bits in inputs], got[wrong][:3], expected[wrong][:3])


def random_bits(width, count):
    return RANDOM.integers(0, 2**width, count, dtype=f"u{width // 8}")


def bit_patterns(width):
    """Return all patterns of a narrow format; of a wide one, those at and beside the ties of narrower formats."""
    if width <= 16:
        return np.arange(2**width, dtype=f"u{width // 8}")
    halves = bit_patterns(16).view("f2").astype("f4").view("u4")
    ties = np.concatenate([halves, halves + 0x1000, np.arange(2**17, dtype="u4") << 15]).view("f4")
    with np.errstate(invalid="ignore"):
        bits = ties.astype(f"f{width // 8}").view(f"u{width // 8}")
    return np.concatenate([bits - 1, bits, bits + 1, random_bits(width, 1001)])


@pytest.mark.parametrize("source", ["f64", "f32", "f16", "bf16"])
def test_narrowing_rounds_as_the_interpreter_does(tmp_path, source):
    formulas = []
    for target in (name for name, width in WIDTHS.items() if width < WIDTHS[source]):
        cast = f": <{source}> to <{target}>"
        formulas += [(f"%r = arith.truncf %a {rounding} {cast}", target) for rounding in ROUNDINGS]
        formulas += [(f"%r = tile.convert %a {flags} {cast}", target) for flags in ("saturate", "toward_zero saturate")]
    formulas.append((f"%r = arith.scaling_truncf %a, %a : <{source}>, <{source}> to <f8E5M2>", "f8E5M2"))
    patterns = bit_patterns(WIDTHS[source])
    assert_same_bits(tmp_path, source, [patterns[:: 1 if len(patterns) <= 2**16 else 11].copy()], formulas)


@pytest.mark.parametrize("element", ["f64", "f32", "f16", "bf16", "f8E4M3FN", "f8E5M2FNUZ"])
def test_exact_float_ops_give_the_same_bits(tmp_path, element):
    width = WIDTHS[element]
    special = np.array([0, 1, 2 ** (width - 1), 2 ** (width - 1) - 1], dtype=f"u{width // 8}")
    inputs = [np.concatenate([RANDOM.choice(special, 100), random_bits(width, 30001)]) for _ in range(3)]
    binary = ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"]
    unary = ["absf", "ceil", "floor", "round", "roundeven", "trunc", "sqrt"]
    predicates = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"]
    formulas = [(f"%r = arith.{name} %a, %b : <{element}>", element) for name in binary]
    formulas += [(f"%r = math.{name} %a : <{element}>", element) for name in unary]
    formulas += [(f"%r = arith.negf %a : <{element}>", element), (f"%r = math.fma %a, %b, %c : <{element}>", element)]
    formulas += [(f"%r = arith.cmpf {name}, %a, %b : <{element}>", "i1") for name in predicates]
    formulas += [(f"%r = math.is{name} %a : <{element}>", "i1") for name in ("finite", "inf", "nan", "normal")]
    assert_same_bits(tmp_path, element, inputs, formulas)


@pytest.mark.parametrize("width", [8, 32, 64])
def test_integer_ops_give_the_same_bits(tmp_path, width):
    element = f"i{width}"
    shifts = (random_bits(width, 5003) % width for _ in range(2))
    a, b = ((random_bits(width, 5003).view(f"i{width // 8}") >> shift.view(f"i{width // 8}")) for shift in shifts)
    b[(b == 0) | ((b == -1) & (a == np.iinfo(a.dtype).min))] = 3
    names = [
        "addi",
        "subi",
        "muli",
        "divsi",
        "divui",
        "ceildivsi",
        "ceildivui",
        "floordivsi",
        "remsi",
        "remui",
        "maxsi",
        "maxui",
        "minsi",
        "minui",
    ]
    formulas = [(f"%r = arith.{name} %a, %b : <{element}>", element) for name in names]
    formulas += [(f"%r = math.{name} %a : <{element}>", element) for name in ("absi", "ctlz", "cttz", "ctpop")]
    formulas += [(f"%t, %r = arith.mul{sign}i_extended %a, %b : <{element}>", element) for sign in "su"]
    formulas += [(f"%t, %r = arith.addui_extended %a, %b : <{element}>, <i1>", "i1")]
    formulas += [(f"%r = math.ipowi %b, %a : <{element}>", element)]
    for sign, target in itertools.product("su", ["f64", "f32", "f16", "bf16", "f8E5M2"]):
        formulas.append((f"%r = arith.{sign}itofp %a : <{element}> to <{target}>", target))
    assert_same_bits(tmp_path, element, [a, b], formulas)


def ulps(got, expected):
    """Return the errors of f32 results, in units of the expected value's last place."""
    with np.errstate(all="ignore"):
        error = np.abs(got - expected) / np.spacing(np.abs(expected).astype("f4"))
    return np.where((got == expected) | (np.isnan(got) & np.isnan(expected)), 0, error)


def angles_and_any_floats():
    near_zeros = (np.arange(1, 20001) * (np.pi / 2)).astype("f4")
    ordinary = RANDOM.normal(0, 3, 20000).astype("f4")
    return np.concatenate([near_zeros.view("u4"), ordinary.view("u4"), random_bits(32, 20003)])


def test_elementary_functions_are_within_one_ulp_of_the_interpreter(tmp_path):
    names = "expm1 log10 log1p rsqrt cbrt tan asin acos atan sinh cosh asinh acosh atanh erfc"
    formulas = [(f"%r = math.{name} %a : <f32>", "f32") for name in names.split()]
    formulas += [(f"%r = math.{name} %a, %b : <f32>", "f32") for name in ("powf", "atan2")]
    inputs = [angles_and_any_floats(), RANDOM.permutation(angles_and_any_floats())]
    for (text, _), got, expected in run_both(tmp_path, "f32", inputs, formulas):
        assert ulps(got, expected).max() <= 1, text


def test_polynomials_are_within_two_ulps_of_the_true_value(tmp_path):
    functions = {"exp": np.exp, "exp2": np.exp2, "log": np.log, "log2": np.log2, "tanh": np.tanh}
    functions["erf"] = np.vectorize(math.erf)
    edges = np.array(
        [0, np.inf, np.nan, 1, 0.625, 4, 10, 0.5**0.5, 88.72284, 103.972, 128, 149, 150, 2**-126, 2**-149], "f4"
    )
    neighbours = np.concatenate([edges, -edges]).view("u4")[:, None] + np.arange(-2, 3).astype("u4")
    wide = RANDOM.uniform(-160, 160, 20000).astype("f4").view("u4")
    bits = np.concatenate([neighbours.ravel(), wide, angles_and_any_floats()])
    results = run(tmp_path, "cpu", "f32", [bits], [(f"%r = math.{name} %a : <f32>", "f32") for name in functions])
    for (name, function), got in zip(functions.items(), results, strict=True):
        with np.errstate(all="ignore"):
            exact = function(bits.view("f4").astype("f8"))
            expected = np.where(np.isinf(exact.astype("f4")), exact.astype("f4"), exact)
        assert ulps(got, expected).max() < 2, name
        assert (np.signbit(got) == np.signbit(expected))[~np.isnan(expected)].all(), name


def test_composites_keep_their_stated_error(tmp_path):
    bits = angles_and_any_floats()
    sine, cosine = run(
        tmp_path, "cpu", "f32", [bits], [(f"%r = tile.{name} %a : <f32>", "f32") for name in ("sin", "cos")]
    )
    with np.errstate(invalid="ignore"):
        angles = bits.view("f4").astype("f8")
        assert ulps(sine, np.sin(angles)).max() < 0.501
        assert ulps(cosine, np.cos(angles)).max() < 0.501
