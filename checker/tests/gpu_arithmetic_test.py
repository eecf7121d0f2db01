"""Outputs from a GPU are judged by what its arithmetic may do, and no more loosely."""

import ml_dtypes
import numpy as np
import pytest

SIZE = 16
TYPES = {"f16": np.float16, "f8E4M3FN": ml_dtypes.float8_e4m3fn}


def product(element, depth):
    def load(name, rows, columns, kind):
        pointers = f"tensor<{rows}x{columns}x!tt.ptr<{kind}>>"
        offsets = f"tensor<{rows}x{columns}xi32>"
        return f"""
        %{name}r = tt.make_range {{start = 0 : i32, end = {rows * columns} : i32}} : tensor<{rows * columns}xi32>
        %{name}o = tt.reshape %{name}r : tensor<{rows * columns}xi32> -> {offsets}
        %{name}s = tt.splat %{name} : !tt.ptr<{kind}> -> {pointers}
        %{name}p = tt.addptr %{name}s, %{name}o : {pointers}, {offsets}
        %{name}v = tt.load %{name}p : {pointers}"""

    return f"""
    tt.func public @f(%a: !tt.ptr<{element}>, %b: !tt.ptr<{element}>, %c: !tt.ptr<f32>) {{
      {load("a", SIZE, depth, element)} {load("b", depth, SIZE, element)} {load("c", SIZE, SIZE, "f32")}
      %d = tt.dot %av, %bv, %cv
        : tensor<{SIZE}x{depth}x{element}> * tensor<{depth}x{SIZE}x{element}> -> tensor<{SIZE}x{SIZE}xf32>
      tt.store %cp, %d : tensor<{SIZE}x{SIZE}x!tt.ptr<f32>>
      tt.return
    }}"""


def exponents(values, least):
    return np.floor(np.log2(np.maximum(np.abs(values), least)))


def truncated(values, exponent):
    return np.trunc(values / 2.0**exponent) * 2.0**exponent


def tensor_core(a, b, block, bits):
    least = float(ml_dtypes.finfo(a.dtype).smallest_normal)
    total = np.zeros((SIZE, 1, SIZE))
    for start in range(0, len(b), block):
        left = a[:, start : start + block, None].astype(np.float64)
        right = b[None, start : start + block].astype(np.float64)
        largest = (exponents(left, least) + exponents(right, least)).max(axis=1, keepdims=True)
        unit = np.maximum(largest, exponents(total, 2.0**-126)) - bits
        total = truncated(total, unit) + truncated(left * right, unit).sum(axis=1, keepdims=True)
        total = truncated(total, exponents(total, 2.0**-126) - min(bits, 23))
    return total.astype(np.float32)


def verdict(tilecheck, program, arguments, outputs):
    (tilecheck.folder / "device").mkdir(exist_ok=True)
    for number, output in enumerate(outputs):
        np.save(tilecheck.folder / f"device/arg{number}.npy", output.ravel())
    words = tilecheck.args(*(argument.ravel() for argument in arguments))
    return tilecheck.json("diff", tilecheck.write("program.mlir", program), *words, "--outputs", "device")["verdict"]


@pytest.mark.parametrize("depth", [32, 256])
@pytest.mark.parametrize(
    ("element", "block", "bits", "mean", "scale"),
    [
        ("f16", 8, 24, 0, 1),
        ("f16", 8, 24, 4, 1),
        ("f16", 16, 25, 0, 2**-20),
        ("f8E4M3FN", 16, 13, 0, 1),
        ("f8E4M3FN", 32, 13, 4, 1),
    ],
)
def test_truncated_sums_are_rounding_and_a_lost_block_is_not(tilecheck, element, block, bits, mean, scale, depth):
    random = np.random.default_rng(0)
    a = (random.normal(mean, 1, (SIZE, depth)) * scale).astype(TYPES[element])
    b = random.normal(mean, 1, (depth, SIZE)).astype(TYPES[element])
    arguments = [a, b, np.zeros((SIZE, SIZE), np.float32)]
    program = product(element, depth)
    right = tensor_core(a, b, block, bits)
    assert verdict(tilecheck, program, arguments, [a, b, right]) in ("identical", "rounding")
    short = tensor_core(a[:, block:], b[block:], block, bits)
    assert verdict(tilecheck, program, arguments, [a, b, short]) == "differs"


@pytest.mark.parametrize(
    ("op", "operand", "output", "expected"),
    [
        ("sqrt", 1e-40, 0, "rounding"),
        ("rsqrt", 1e-40, np.inf, "rounding"),
        ("floor", -1e-40, -0.0, "rounding"),
        ("sqrt", 1e-37, 0, "differs"),
        ("sqrt", 1e-40, 5e-21, "differs"),
    ],
)
def test_tritons_functions_may_flush_a_subnormal_operand(tilecheck, op, operand, output, expected):
    program = f"""
    tt.func public @f(%p: !tt.ptr<f32>) {{
      %x = tt.load %p : !tt.ptr<f32>
      %r = math.{op} %x : f32
      tt.store %p, %r : !tt.ptr<f32>
      tt.return
    }}"""
    assert verdict(tilecheck, program, [np.float32([operand])], [np.float32([output])]) == expected


CAT = """
tt.func public @f(%out: !tt.ptr<i32>) {
  %low = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %high = tt.make_range {start = 4 : i32, end = 8 : i32} : tensor<4xi32>
  %both = tt.cat %low, %high : tensor<4xi32> -> tensor<8xi32>
  %offsets = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %base = tt.splat %out : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %pointers = tt.addptr %base, %offsets : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  tt.store %pointers, %both : tensor<8x!tt.ptr<i32>>
  tt.return
}"""


@pytest.mark.parametrize(("last", "expected"), [(7, "rounding"), (3, "unchecked")])
def test_a_cat_may_give_any_permutation(tilecheck, last, expected):
    output = np.array([0, 4, 1, 5, 2, 6, 3, last], np.int32)
    assert verdict(tilecheck, CAT, [np.zeros(8, np.int32)], [output]) == expected
