"""Holds libdevice's functions and inline PTX against Python, exact fractions and integral formulas."""

import math
import operator
from fractions import Fraction
from statistics import NormalDist

import ml_dtypes
import numpy as np
import pytest
from interpret import apply

NAMES = {"float16": "f16", "float32": "f32", "float64": "f64", "int8": "i8", "int32": "i32", "int64": "i64"}
WORDS = np.array([0, 1, -1, 7, 31, 32, 33, 0x12345678, -0x789ABCDF, 2**31 - 1, -(2**31), 0x80FF00], np.int32)
TRIPLES = [grid.ravel() for grid in np.meshgrid(WORDS, WORDS, WORDS)]


def run(folder, spell, result, arguments):
    types = [NAMES[argument.dtype.name] for argument in arguments]
    operands = ", ".join(f"%{name}" for name in "abc"[: len(types)])
    body = spell(operands, ", ".join(f"tensor<{type_}>" for type_ in types))
    return apply(folder, f"%result = {body} -> tensor<{result}>", types, result, *arguments)


def call(folder, name, result, *arguments):
    def spell(operands, types):
        return f'tt.extern_elementwise {operands} {{pure = true, symbol = "__nv_{name}"}} : ({types})'

    return run(folder, spell, result, arguments)


def assemble(folder, text, result, *arguments, pack=1):
    def spell(operands, types):
        attributes = f'constraints = "", packed_element = {pack} : i32, pure = true'
        return f'tt.elementwise_inline_asm "{text}" {{{attributes}}} {operands} : {types}'

    return run(folder, spell, result, arguments)


def integral(function, end):
    nodes, weights = np.polynomial.legendre.leggauss(40)
    pieces = np.linspace(0, end, 201)
    return sum(weights @ function(start + (nodes + 1) * end / 400) for start in pieces[:-1]) * end / 400


def bessel_j(n, x):
    return integral(lambda t: np.cos(n * t - x * np.sin(t)), math.pi) / math.pi


def bessel_y(n, x):
    tail = integral(lambda t: (np.exp(n * t) + (-1) ** n * np.exp(-n * t)) * np.exp(-x * np.sinh(t)), 10)
    return (integral(lambda t: np.sin(x * np.sin(t) - n * t), math.pi) - tail) / math.pi


def bessel_i(n, x):
    return integral(lambda t: np.exp(x * np.cos(t)) * np.cos(n * t), math.pi) / math.pi


POSITIVE = [0.1, 0.9, 2.5, 7.0, 24.0, 26.0, 80.0]
PROBABILITIES = [1e-12, 0.01, 0.3, 0.5, 0.7, 0.999]
SPECIAL = {
    "exp10": (lambda x: 10**x, POSITIVE),
    "sinpi": (lambda x: math.sin(math.pi * x), POSITIVE),
    "cospi": (lambda x: math.cos(math.pi * x), POSITIVE),
    "rcbrt": (lambda x: x ** (-1 / 3), POSITIVE),
    "lgamma": (math.lgamma, POSITIVE),
    "tgamma": (math.gamma, POSITIVE),
    "erfcx": (lambda x: integral(lambda t: np.exp(-t * t - 2 * x * t), 10) * 2 / math.sqrt(math.pi), POSITIVE),
    "normcdf": (NormalDist().cdf, [-3.0, 0.0, 1.0]),
    "normcdfinv": (NormalDist().inv_cdf, PROBABILITIES),
    "erfcinv": (lambda y: -NormalDist().inv_cdf(y / 2) / math.sqrt(2), [*PROBABILITIES, 1.5]),
    "erfinv": (lambda y: NormalDist().inv_cdf((y + 1) / 2) / math.sqrt(2), [*PROBABILITIES, -0.5]),
    "cyl_bessel_i0": (lambda x: bessel_i(0, x), POSITIVE),
    "cyl_bessel_i1": (lambda x: bessel_i(1, x), [*POSITIVE, -2.0]),
    "j0": (lambda x: bessel_j(0, x), [*POSITIVE, 0.0]),
    "j1": (lambda x: bessel_j(1, x), [*POSITIVE, -2.0]),
    "y0": (lambda x: bessel_y(0, x), POSITIVE),
    "y1": (lambda x: bessel_y(1, x), POSITIVE),
}


@pytest.mark.parametrize("name", SPECIAL)
def test_special_functions(tmp_path, name):
    reference, points = SPECIAL[name]
    got = call(tmp_path, name, "f64", np.array(points))
    np.testing.assert_allclose(got, [reference(x) for x in points], rtol=1e-12, atol=1e-13)


@pytest.mark.parametrize(("name", "reference"), [("jn", bessel_j), ("yn", bessel_y)])
def test_bessel_of_any_order(tmp_path, name, reference):
    orders, points = np.array([0, 1, 2, 5, 9, 30, 30], np.int32), np.array(POSITIVE)
    got = call(tmp_path, name, "f64", orders, points)
    np.testing.assert_allclose(got, list(map(reference, orders.tolist(), points)), rtol=1e-11, atol=1e-13)


@pytest.mark.parametrize(("prefix", "dtype"), [("f", np.float32), ("d", np.float64)])
@pytest.mark.parametrize("name", ["add", "sub", "mul", "div"])
def test_directed_roundings_bracket_the_exact_result(tmp_path, prefix, dtype, name):
    random = np.random.default_rng(0)
    a, b = (random.normal(size=(2, 64)) * 10.0 ** random.integers(-12, 12, (2, 64))).astype(dtype)
    down, up, inward = (call(tmp_path, f"{prefix}{name}_r{mode}", NAMES[a.dtype.name], a, b) for mode in "duz")
    function = getattr(operator, "truediv" if name == "div" else name)
    for x, y, low, high in zip(a.tolist(), b.tolist(), down.tolist(), up.tolist(), strict=True):
        exact = function(Fraction(x), Fraction(y))
        assert low == exact == high or (low < exact < high and np.nextafter(dtype(low), dtype(np.inf)) == high)
    np.testing.assert_array_equal(inward, np.where(down < 0, up, down))


def test_conversions(tmp_path):
    x = np.array([2.5, -2.5, 3.5, 1e20, -1e20, np.nan], np.float32)
    limits = [2**31 - 1, -(2**31), 0]
    assert call(tmp_path, "float2int_rn", "i32", x).tolist() == [2, -2, 4, *limits]
    assert call(tmp_path, "float2int_ru", "i32", x).tolist() == [3, -2, 4, *limits]
    assert call(tmp_path, "float2uint_rz", "i32", x).tolist() == [2, 0, 3, -1, 0, 0]
    assert call(tmp_path, "llroundf", "i64", x[:3]).tolist() == [3, -3, 4]
    assert call(tmp_path, "isnanf", "i32", x).tolist() == [0, 0, 0, 0, 0, 1]
    large = np.array([2**62 + 1, -1], np.int64)
    assert call(tmp_path, "ull2float_rz", "f32", large).tolist() == [2**62, 2**64 - 2**40]
    assert call(tmp_path, "ll2double_ru", "f64", large).tolist() == [2**62 + 2**10, -1]


def unsigned(value):
    return value % 2**32


def permute(a, b, selector):
    table = (unsigned(b) << 32 | unsigned(a)).to_bytes(8, "little")
    picks = [selector >> shift & 15 for shift in (0, 4, 8, 12)]
    return int.from_bytes(bytes(table[i] if i < 8 else 255 * (table[i - 8] >> 7) for i in picks), "little")


def check_words(got, reference, count):
    expected = [unsigned(reference(*row)) for row in zip(*(column.tolist() for column in TRIPLES[:count]), strict=True)]
    assert got.view(np.uint32).tolist() == expected


INTEGER_FUNCTIONS = {
    "brev": lambda a: int(f"{unsigned(a):032b}"[::-1], 2),
    "ffs": lambda a: (a & -a).bit_length(),
    "clz": lambda a: 32 - unsigned(a).bit_length(),
    "mulhi": lambda a, b: a * b >> 32,
    "umul24": lambda a, b: a % 2**24 * (b % 2**24),
    "rhadd": lambda a, b: (a + b + 1) >> 1,
    "uhadd": lambda a, b: (unsigned(a) + unsigned(b)) >> 1,
    "sad": lambda a, b, c: abs(a - b) + c,
    "byte_perm": lambda a, b, c: permute(a, b, c & 0x7777),
}


@pytest.mark.parametrize("name", INTEGER_FUNCTIONS)
def test_integer_functions(tmp_path, name):
    reference = INTEGER_FUNCTIONS[name]
    count = reference.__code__.co_argcount
    check_words(call(tmp_path, name, "i32", *TRIPLES[:count]), reference, count)


INTEGER_INSTRUCTIONS = {
    "lop3.b32 $0, $1, $2, $3, 0xea;": lambda a, b, c: a & b | c,
    "prmt.b32 $0, $1, $2, $3;": permute,
    "shl.b32 $0, $1, $2;": lambda a, b, _: a << min(unsigned(b), 32),
    "shr.s32 $0, $1, $2;": lambda a, b, _: a >> unsigned(b),
    "shr.u32 $0, $1, $2;": lambda a, b, _: unsigned(a) >> unsigned(b),
    "shf.l.wrap.b32 $0, $1, $2, $3;": lambda a, b, c: (unsigned(b) << 32 | unsigned(a)) << c % 32 >> 32,
    "mad.hi.u32 $0, $1, $2, $3;": lambda a, b, c: (unsigned(a) * unsigned(b) >> 32) + c,
    "bfe.s32 $0, $1, 4, 8;": lambda a, _, __: (a >> 4 & 255 ^ 128) - 128,
    "bfi.b32 $0, $1, $2, 8, 4;": lambda a, b, _: b & ~0xF00 | (a & 15) << 8,
    "cvt.s32.s8 $0, $1;": lambda a, _, __: (a & 255 ^ 128) - 128,
    "{ .reg .pred p; setp.lo.u32 p, $1, $2; selp.b32 $0, $3, -5, p; }": (
        lambda a, b, c: c if unsigned(a) < unsigned(b) else -5
    ),
    ".reg .b64 w; .reg .b32 r<2>; mul.wide.s32 w, $1, $2; mov.b64 {r0, r1}, w; not.b32 $0, r1;": (
        lambda a, b, _: ~(a * b >> 32)
    ),
}


@pytest.mark.parametrize("text", INTEGER_INSTRUCTIONS)
def test_integer_instructions(tmp_path, text):
    check_words(assemble(tmp_path, text, "i32", *TRIPLES), INTEGER_INSTRUCTIONS[text], 3)


def test_float_instructions(tmp_path):
    x = np.array([1 + 2**-11, -1 - 2**-11, 1e-40, 3], np.float32)
    assert assemble(tmp_path, "cvt.rna.tf32.f32 $0, $1;", "f32", x)[:2].tolist() == [1 + 2**-10, -1 - 2**-10]
    assert assemble(tmp_path, "mul.ftz.sat.f32 $0, $1, 0f3F000000;", "f32", x).tolist() == [0.5 + 2**-12, 0, 0, 1]
    assert assemble(tmp_path, "cvt.rmi.s32.f32 $0, $1;", "i32", x).tolist() == [1, -2, 0, 3]
    np.testing.assert_allclose(assemble(tmp_path, "tanh.approx.f32 $0, $1;", "f32", x), np.tanh(x), rtol=1e-6)


def test_packed_instructions(tmp_path):
    x = np.array([0.3, -1.7, 500, 12], np.float32)
    halves = assemble(tmp_path, "cvt.rn.f16x2.f32 $0, $2, $1;", "f16", x, pack=2)
    np.testing.assert_array_equal(halves, x.astype(np.float16))
    np.testing.assert_array_equal(assemble(tmp_path, "add.f16x2 $0, $1, $1;", "f16", halves, pack=2), halves * 2)
    narrow = assemble(tmp_path, "cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;", "i8", x, pack=2)
    np.testing.assert_array_equal(narrow, x.clip(-448, 448).astype(ml_dtypes.float8_e4m3fn).view(np.int8))
