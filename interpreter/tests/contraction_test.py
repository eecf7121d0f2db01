"""The kernel for contractions, and packed tensors, held against the loops that define them."""

import numpy as np
import pytest

from interpreter.tests.interpret import interpret

# The loops' kinds, a map for each operand, and the operands' shapes.
CONTRACTIONS = {
    "matmul": ("ppr", "d0, d2", "d2, d1", "d0, d1", (37, 130), (130, 45), (37, 45)),
    "transposed": ("ppr", "d0, d2", "d1, d2", "d1, d0", (9, 600), (70, 600), (70, 9)),
    "threaded": ("ppr", "d0, d2", "d2, d1", "d0, d1", (200, 150), (150, 171), (200, 171)),
    "batch": ("prpp", "d0, d2, d1", "d0, d1, d3", "d0, d2, d3", (3, 33, 50), (3, 50, 34), (3, 33, 34)),
    "heads": ("pppr", "d0, d1, d3", "d0, d2, d3", "d0, d2, d1", (70, 13, 20), (70, 11, 20), (70, 11, 13)),
    "inner": ("r", "d0", "d0", "", (5000,), (5000,), ()),
    "outer": ("pp", "d0", "d1", "d0, d1", (70,), (90,), (70, 90)),
    "convolution": (
        "ppprrr",
        "d3, d1 * 2 + d4, d2 + d5 * 2",
        "d0, d3, d4, d5",
        "d0, d1, d2",
        (24, 15, 15),
        (20, 24, 3, 3),
        (20, 7, 11),
    ),
    "depthwise": ("ppr", "d0 + d2, d1", "d2, d1", "d0, d1", (70, 64), (5, 64), (66, 64)),
}
PLAIN = "%sum = arith.addf %out, %product : f32"
# The same sum, in a form that the kernel does not take.
DISGUISED = "%minus = arith.negf %product : f32\n%sum = arith.subf %out, %minus : f32"


def type_of(shape, element="f32", kind="tensor"):
    return f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"


def program(name, addition, element="f32", kind="tensor"):
    kinds, *maps = CONTRACTIONS[name][:4]
    a, b, c = (
        type_of(shape, own, kind) for shape, own in zip(CONTRACTIONS[name][4:], (element, element, "f32"), strict=True)
    )
    loops = ", ".join(f"d{i}" for i in range(len(kinds)))
    indexing = ", ".join(f"affine_map<({loops}) -> ({axes})>" for axes in maps)
    iterators = ", ".join('"parallel"' if letter == "p" else '"reduction"' for letter in kinds)
    widen = "%wide_x = arith.extf %x : f16 to f32\n%wide_y = arith.extf %y : f16 to f32\n" if element == "f16" else ""
    factors = "%wide_x, %wide_y" if widen else "%x, %y"
    op = f"""linalg.generic {{indexing_maps = [{indexing}], iterator_types = [{iterators}]}}
      ins(%a, %b : {a}, {b}) outs(%c : {c}) {{
      ^bb0(%x: {element}, %y: {element}, %out: f32):
        {widen}%product = arith.mulf {factors} : f32
        {addition}
        linalg.yield %sum : f32
      }}"""
    body = f"%r = {op} -> {c}\nreturn %r : {c}" if kind == "tensor" else f"{op}\nreturn %c : {c}"
    return f"func.func @main(%a: {a}, %b: {b}, %c: {c}) -> {c} {{\n{body}\n}}"


@pytest.mark.parametrize(("element", "kind"), [("f32", "tensor"), ("f16", "tensor"), ("f32", "memref")])
@pytest.mark.parametrize("name", CONTRACTIONS)
def test_the_kernel_gives_the_bits_of_the_loops(tmp_path, name, element, kind):
    random = np.random.default_rng(0)
    dtypes = [np.float16 if element == "f16" else np.float32] * 2 + [np.float32]
    arrays = [
        random.normal(size=shape).astype(dtype) for shape, dtype in zip(CONTRACTIONS[name][4:], dtypes, strict=True)
    ]
    if name != "inner":
        arrays[0].flat[[1, 7, 11]] = np.inf, np.nan, -0.0
    [fast] = interpret(tmp_path, program(name, PLAIN, element, kind), *arrays)
    [slow] = interpret(tmp_path, program(name, DISGUISED, element, kind), *arrays)
    assert np.isfinite(slow).any()
    assert fast.tobytes() == slow.tobytes()


def test_a_start_that_is_used_again_is_left_alone(tmp_path):
    text = """
    func.func @main(%a: T, %start: T) -> (T, T) {
      %first = linalg.matmul ins(%a, %a : T, T) outs(%start : T) -> T
      %second = linalg.matmul ins(%a, %start : T, T) outs(%start : T) -> T
      return %first, %second : T, T
    }""".replace("T", "tensor<20x20xf32>")
    a, start = np.random.default_rng(0).integers(-9, 9, (2, 20, 20)).astype(np.float32)
    np.testing.assert_array_equal(interpret(tmp_path, text, a, start), [start + a @ a, start + a @ start])


@pytest.mark.parametrize("element", ["f32", "f16", "i8"])
def test_views_of_a_packed_tensor(tmp_path, element):
    text = """
    func.func @main(%a: tensor<64x80xE>) -> (tensor<2x80x64xE>, E) {
      %flat = tensor.empty() : tensor<80x64xE>
      %turned = linalg.transpose ins(%a : tensor<64x80xE>) outs(%flat : tensor<80x64xE>) permutation = [1, 0]
      %deep = tensor.empty() : tensor<2x80x64xE>
      %twice = linalg.broadcast ins(%turned : tensor<80x64xE>) outs(%deep : tensor<2x80x64xE>) dimensions = [0]
      %sum = linalg.add ins(%twice, %twice : tensor<2x80x64xE>, tensor<2x80x64xE>) outs(%deep : tensor<2x80x64xE>)
        -> tensor<2x80x64xE>
      %i = arith.constant 70 : index
      %j = arith.constant 3 : index
      %one = tensor.extract %turned[%i, %j] : tensor<80x64xE>
      return %sum, %one : tensor<2x80x64xE>, E
    }""".replace("E", element)
    dtype = {"f32": np.float32, "f16": np.float16, "i8": np.int8}[element]
    array = np.random.default_rng(0).integers(-50, 50, (64, 80)).astype(dtype)
    total, one = interpret(tmp_path, text, array)
    np.testing.assert_array_equal(total, np.stack([2 * array.T] * 2))
    assert one == array[3, 70]
