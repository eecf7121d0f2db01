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


@pytest.mark.parametrize(
    ("guard", "limit", "expected"), [(0, 5, "identical"), (7, 5, "rounding"), (7, 6, "unchecked"), (3, 5, "unchecked")]
)
def test_what_follows_from_a_quotient_by_zero_is_not_free(tmp_path, guard, limit, expected):
    t = "tensor<2xi32>"

    def body(quotient, limit):
        return (
            f"%zero = arith.constant dense<0> : {t}\n%limit = arith.constant dense<{limit}> : {t}\n{quotient}\n"
            f"%r = stablehlo.clamp %zero, %q, %limit : {t}"
        )

    guarded = (
        f"%one = arith.constant dense<1> : {t}\n%guard = arith.constant dense<{guard}> : {t}\n"
        f"%d = arith.maxsi %y, %one : {t}\n%e = arith.divsi %x, %d : {t}\n%z = arith.cmpi eq, %y, %zero : {t}\n"
        f"%q = arith.select %z, %guard, %e : tensor<2xi1>, {t}"
    )
    bodies = [body(f"%q = stablehlo.divide %x, %y : {t}", 5), body(guarded, limit)]
    assert verdict(tmp_path, [t, t], t, bodies, *np.array([[9, 9], [3, 0]], np.int32)) == expected


@pytest.mark.parametrize(("row", "column", "expected"), [(1, 2, "rounding"), (2, 1, "differs")])
def test_only_the_other_triangle_of_a_factor_is_free(tmp_path, row, column, expected):
    change = np.zeros_like(X)
    change[row, column] = 0.25
    bodies = [
        f"%r = stablehlo.cholesky %x, lower = true : {M}",
        f"%l = stablehlo.cholesky %x, lower = true : {M}\n%c = stablehlo.constant dense<{change.tolist()}> : {M}\n"
        f"%r = stablehlo.add %l, %c : {M}",
    ]
    assert verdict(tmp_path, [M], M, bodies, X @ X.T + np.eye(8, dtype=np.float32)) == expected


@pytest.mark.parametrize("name", ["fft", "solve"])
def test_a_hundredth_in_one_element_differs_after(tmp_path, name):
    type_, array, op = OPS[name]
    factors = [["(1.0,0.0)" if type_ == C else "1.0"] * 8 for _ in range(8)]
    factors[5][3] = factors[5][3].replace("1.0", "1.01")
    scales = str(factors).replace("'", "")
    start = f"%a = stablehlo.negate %x : {type_}\n{op}\n"
    scaled = f"%c = stablehlo.constant dense<{scales}> : {type_}\n%r = stablehlo.multiply %y, %c : {type_}"
    bodies = [f"{start}%r = stablehlo.convert %y : {type_}", start + scaled]
    assert verdict(tmp_path, [type_], type_, bodies, array) == "differs"


@pytest.mark.parametrize(
    ("precision", "narrow", "factor", "expected"),
    [
        ("DEFAULT", "bf16", 1.0, "rounding"),
        ("DEFAULT", "bf16", 1.01, "differs"),
        ("DEFAULT", "f8E4M3FN", 1.0, "differs"),
        ("DEFAULT", "f32", 1.001, "differs"),
        ("HIGHEST", "bf16", 1.0, "differs"),
    ],
)
def test_the_default_precision_allows_bf16_factors(tmp_path, precision, narrow, factor, expected):
    n = f"tensor<8x8x{narrow}>"
    bodies = [
        f"%r = stablehlo.dot %x, %x, precision = [{precision}, {precision}] : ({M}, {M}) -> {M}",
        f"%a = stablehlo.convert %x : ({M}) -> {n}\n%y = stablehlo.dot %a, %a : ({n}, {n}) -> {M}\n"
        f"%c = stablehlo.constant dense<{factor}> : {M}\n%r = stablehlo.multiply %y, %c : {M}",
    ]
    assert verdict(tmp_path, [M], M, bodies, X) == expected


def test_the_default_precision_does_not_allow_a_cut_elsewhere(tmp_path):
    n = "tensor<8x8xbf16>"
    start = f"%a = stablehlo.negate %x : {M}\n{dot(M)}\n"
    cut = f"%n = stablehlo.convert %y : ({M}) -> {n}\n%r = stablehlo.convert %n : ({n}) -> {M}"
    assert verdict(tmp_path, [M], M, [f"{start}%r = stablehlo.convert %y : {M}", start + cut], X) == "differs"


@pytest.mark.parametrize("element", ["f32", "f64", "bf16"])
def test_a_dot_of_one_term_may_become_a_product(tmp_path, element):
    t = f"tensor<8x8x{element}>"
    bodies = [
        f"%r = stablehlo.dot_general %x, %y, batching_dims = [0, 1] x [0, 1], contracting_dims = [] x [] "
        f": ({t}, {t}) -> {t}",
        f"%r = stablehlo.multiply %x, %y : {t}",
    ]
    assert verdict(tmp_path, [t, t], t, bodies) == "rounding"


@pytest.mark.parametrize(
    ("batched", "indices", "expected"),
    [
        (False, [[0, 1], [1, 3]], "ok"),
        (False, [[0, 2], [1, 3]], "undefined"),
        (True, [[0, 2], [1, 3]], "ok"),
        (True, [[0, 2], [3, 1]], "undefined"),
    ],
)
def test_indices_are_sorted_within_each_batch(tmp_path, batched, indices, expected):
    t, i, r = "tensor<2x8xf32>", "tensor<2x2xi32>", "tensor<2x2xf32>"
    axes = "[1], operand_batching_dims = [0], start_indices_batching_dims = [0]" if batched else "[0, 1]"
    body = (
        f'%r = "stablehlo.gather"(%x, %y) <{{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = {axes}, '
        f"start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = true, slice_sizes = array<i64: 1, 1>}}> "
        f": ({t}, {i}) -> {r}"
    )
    report = tilecheck(tmp_path, "run", [function([t, i], r, body)], [X[:2], np.array(indices, np.int32)])
    assert report["verdict"] == expected


@pytest.mark.parametrize("target", ["interpreter", "cpu"])
@pytest.mark.parametrize("config", ["ab,bc->ca", "ab,ab->", "aa,bc->ab", "...a,...a->...", "ab->b", "aa->a", "ab->ba"])
def test_einsum_agrees_with_numpy(tmp_path, config, target):
    arrays = [X, X[::-1] + 1][: config.count(",") + 1]
    expected = np.einsum(config, *arrays)
    t = f"tensor<{'8x' * expected.ndim}f32>"
    op = "einsum %x, %y" if "," in config else "unary_einsum %x"
    inputs = [M] * len(arrays)
    program = function(inputs, t, f'%r = stablehlo.{op}, config = "{config}" : ({", ".join(inputs)}) -> {t}')
    assert tilecheck(tmp_path, "run", [program], arrays, "--out=out", f"--on={target}")["verdict"] == "ok"
    np.testing.assert_allclose(np.load(tmp_path / "out/result0.npy"), expected, atol=1e-5)


@pytest.mark.parametrize(("last", "expected"), [(np.nan, "rounding"), (1.5, "identical")])
def test_a_float_that_no_integer_holds_may_become_poison(tmp_path, last, expected):
    f, i = "tensor<2xf32>", "tensor<2xi8>"
    bodies = [f"%r = stablehlo.convert %x : ({f}) -> {i}", f"%r = arith.fptosi %x : {f} to {i}"]
    assert verdict(tmp_path, [f], i, bodies, np.array([2.5, last], np.float32)) == expected


@pytest.mark.parametrize(
    ("stabilities", "direction", "expected"),
    [
        (("false", "false"), "LE", "unchecked"),
        (("true", "true"), "LE", "differs"),
        (("false", "false"), "GT", "differs"),
        (("true", "false"), "LT", "unchecked"),
        (("false", "true"), "LT", "identical"),
    ],
)
def test_the_ties_of_an_unstable_sort_are_open(tmp_path, stabilities, direction, expected):
    t, s = "tensor<4xi32>", "tensor<i32>"
    bodies = [
        f'%i = stablehlo.iota dim = 0 : {t}\n%k, %r = "stablehlo.sort"(%x, %i) <{{is_stable = {is_stable}}}> ({{\n'
        f"^bb0(%a: {s}, %b: {s}, %c: {s}, %d: {s}):\n"
        f"%less = stablehlo.compare {word}, %a, %b : ({s}, {s}) -> tensor<i1>\nstablehlo.return %less : tensor<i1>\n"
        f"}}) : ({t}, {t}) -> ({t}, {t})"
        for word, is_stable in zip(("LT", direction), stabilities, strict=True)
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
        (f'stablehlo.einsum %x, %x, config = "ab,bc->ad" : ({M}, {M}) -> {M}', "needs a config"),
        (f'stablehlo.unary_einsum %x, config = "ab->aa" : ({M}) -> {M}', "needs a config"),
        (f"stablehlo.and %x, %x : {M}", "does not take"),
        (f"stablehlo.fft %x, type = RFFT, length = [8] : ({M}) -> {M}", "element types"),
        (f'"stablehlo.map"(%x) ({{}}) : ({M}) -> {M}', "needs a region"),
    ],
)
def test_a_malformed_op_is_refused_at_its_place(tmp_path, op, problem):
    report = tilecheck(tmp_path, "run", [function([M], M, f"%r = {op}")], [])
    assert (report["verdict"], report["line"]) == ("error", 2)
    assert problem in report["message"]
