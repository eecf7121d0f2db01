"""What `diff` makes of rewrites of StableHLO, what the verifier refuses, and complex and unsigned arrays."""

import json
import subprocess

import numpy as np
import pytest

RANDOM = np.random.default_rng(0)
X = RANDOM.standard_normal((8, 8)).astype(np.float32)
Z = (X + 1j * X.T).astype(np.complex64)
M, C = "tensor<8x8xf32>", "tensor<8x8xcomplex<f32>>"


def function(inputs, result, body):
    arguments = ", ".join(f"%{name}: {type_}" for name, type_ in zip("xyz", inputs, strict=False))
    return f"func.func @main({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"


def tilecheck(tmp_path, command, programs, arrays, *flags):
    words = ["tilecheck", command, *flags, "--json"]
    for number, program in enumerate(programs):
        (tmp_path / f"{number}.mlir").write_text(program)
        words.append(f"{number}.mlir")
    for number, array in enumerate(arrays):
        np.save(tmp_path / f"{number}.npy", array)
        words.append(f"--arg={number}.npy")
    return json.loads(subprocess.run(words, cwd=tmp_path, capture_output=True, check=False).stdout)


def verdict(tmp_path, inputs, result, bodies, *arrays):
    return tilecheck(tmp_path, "diff", [function(inputs, result, body) for body in bodies], arrays)["verdict"]


def dot(type_):
    return f"%y = stablehlo.dot %a, %a : ({type_}, {type_}) -> {type_}"


SOLVE = (
    f"%ten = stablehlo.constant dense<10.0> : {M}\n%big = stablehlo.add %a, %ten : {M}\n"
    '%y = "stablehlo.triangular_solve"(%big, %a) <{left_side = true, lower = true, unit_diagonal = false, '
    f"transpose_a = #stablehlo<transpose NO_TRANSPOSE>}}> : ({M}, {M}) -> {M}"
)
OPS = {
    "dot": (M, X, dot(M)),
    "complex dot": (C, Z, dot(C)),
    "complex function": (C, Z, f"%y = stablehlo.tanh %a : {C}"),
    "fft": (C, Z, f"%y = stablehlo.fft %a, type = FFT, length = [8] : ({C}) -> {C}"),
    "solve": (M, X, SOLVE),
    "logistic": (M, X, f"%y = stablehlo.logistic %a : {M}"),
}


@pytest.mark.parametrize("name", OPS)
@pytest.mark.parametrize(("third", "expected"), [(5.0, "rounding"), (5.01, "differs")])
def test_rounding_is_told_from_a_fault_through(tmp_path, name, third, expected):
    type_, array, op = OPS[name]

    def body(*factors):
        lines, last = [], "%x"
        for number, factor in enumerate(factors):
            value = f"({factor},0.0)" if type_ == C else factor
            product = "%a" if number == len(factors) - 1 else f"%p{number}"
            lines.append(f"%c{number} = stablehlo.constant dense<{value}> : {type_}")
            lines.append(f"{product} = stablehlo.multiply {last}, %c{number} : {type_}")
            last = product
        return "\n".join([*lines, op, f"%r = stablehlo.negate %y : {type_}"])

    assert verdict(tmp_path, [type_], type_, [body(5.0, 3.0, 0.0625), body(3.0, third, 0.0625)], array) == expected


def test_a_conjugate_differs(tmp_path):
    bodies = [f"%r = stablehlo.convert %x : {C}", f"%r = chlo.conj %x : {C} -> {C}"]
    assert verdict(tmp_path, [C], C, bodies) == "differs"


@pytest.mark.parametrize(("fault", "expected"), [("maxsi", "rounding"), ("minsi", "differs")])
def test_a_quotient_by_zero_may_be_anything(tmp_path, fault, expected):
    t = "tensor<3xi32>"
    guarded = (
        f"%one = arith.constant dense<1> : {t}\n%d = arith.{fault} %y, %one : {t}\n%e = arith.ori %d, %one : {t}\n"
        f"%r = arith.divsi %x, %e : {t}"
    )
    arrays = np.array([[9, 9, 9], [3, 0, 1]], np.int32)
    assert verdict(tmp_path, [t, t], t, [f"%r = stablehlo.divide %x, %y : {t}", guarded], *arrays) == expected


@pytest.mark.parametrize(("last", "expected"), [(np.nan, "rounding"), (1.5, "identical")])
def test_a_float_that_no_integer_holds_may_become_poison(tmp_path, last, expected):
    f, i = "tensor<2xf32>", "tensor<2xi8>"
    bodies = [f"%r = stablehlo.convert %x : ({f}) -> {i}", f"%r = arith.fptosi %x : {f} to {i}"]
    assert verdict(tmp_path, [f], i, bodies, np.array([2.5, last], np.float32)) == expected


@pytest.mark.parametrize(
    ("is_stable", "direction", "expected"),
    [("false", "LE", "unchecked"), ("true", "LE", "differs"), ("false", "GT", "differs")],
)
def test_the_ties_of_an_unstable_sort_are_not_blamed(tmp_path, is_stable, direction, expected):
    t, s = "tensor<4xi32>", "tensor<i32>"
    bodies = [
        f'%i = stablehlo.iota dim = 0 : {t}\n%k, %r = "stablehlo.sort"(%x, %i) <{{is_stable = {is_stable}}}> ({{\n'
        f"^bb0(%a: {s}, %b: {s}, %c: {s}, %d: {s}):\n"
        f"%less = stablehlo.compare {word}, %a, %b : ({s}, {s}) -> tensor<i1>\nstablehlo.return %less : tensor<i1>\n"
        f"}}) : ({t}, {t}) -> ({t}, {t})"
        for word in ("LT", direction)
    ]
    assert verdict(tmp_path, [t], t, bodies, np.array([2, 1, 2, 3], np.int32)) == expected


@pytest.mark.parametrize("target", ["interpreter", "cpu"])
@pytest.mark.parametrize(
    ("element", "array"),
    [
        ("complex<f32>", np.asfortranarray(Z[:2, :3])),
        ("complex<f64>", Z[:2, :3].astype(">c16")),
        ("ui64", np.arange(6, dtype=np.uint64).reshape(2, 3) + 2**63),
    ],
)
def test_arrays_keep_their_type(tmp_path, target, element, array):
    t = f"tensor<2x3x{element}>"
    program = function([t], t, f"%r = stablehlo.reverse %x, dims = [1] : {t}")
    assert tilecheck(tmp_path, "run", [program], [array], "--out=out", f"--on={target}")["verdict"] == "ok"
    result = np.load(tmp_path / "out/result0.npy")
    assert result.dtype == array.dtype.newbyteorder("=")
    np.testing.assert_array_equal(result, array[:, ::-1])


@pytest.mark.parametrize(
    ("op", "problem"),
    [
        (f"stablehlo.transpose %x, dims = [1, 1] : ({M}) -> {M}", "names an axis twice"),
        (f"stablehlo.slice %x [1:9, 0:8] : ({M}) -> {M}", "reaches outside"),
        (f"stablehlo.slice %x [0:8, 0:8:0] : ({M}) -> {M}", "positive strides"),
        (f"stablehlo.concatenate %x, %x, dim = 0 : ({M}, {M}) -> {M}", "does not follow"),
        (f"stablehlo.broadcast_in_dim %x, dims = [0, 2] : ({M}) -> {M}", "does not exist"),
        (f"stablehlo.dot_general %x, %x, contracting_dims = [0] x [] : ({M}, {M}) -> {M}", "do not agree"),
        (f"stablehlo.and %x, %x : {M}", "does not take"),
        (f"stablehlo.fft %x, type = RFFT, length = [8] : ({M}) -> {M}", "element types"),
        (f'"stablehlo.map"(%x) ({{}}) : ({M}) -> {M}', "needs a region"),
    ],
)
def test_a_malformed_op_is_refused_at_its_place(tmp_path, op, problem):
    report = tilecheck(tmp_path, "run", [function([M], M, f"%r = {op}")], [])
    assert (report["verdict"], report["line"]) == ("error", 2)
    assert problem in report["message"]
