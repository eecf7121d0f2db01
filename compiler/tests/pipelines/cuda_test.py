"""The CUDA passes on each kind of tile op, at sizes that are odd, tiny, or too large for shared memory.

The oracle is the interpreter's run of the source, which has no threads, layouts or scratch.
"""

import math
import subprocess

import numpy as np
import pytest


def tile(shape, element="f32"):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def strides(shape):
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]


def load(name, pointer, shape, element="f32"):
    return f"%{name} = tile.load %{pointer} strides {strides(shape)} : !tt.ptr<f32> -> {tile(shape)}\n" + (
        f"%{name}_cast = {cast('f32', element)} %{name} : {tile(shape)} to {tile(shape, element)}\n"
        if element != "f32"
        else f"%{name}_cast = arith.addf %{name}, %{name} : {tile(shape)}\n"
    )


def cast(source, target):
    if "i" in (source[0], target[0]):
        return "arith.fptosi" if target[0] == "i" else "arith.sitofp"
    return "arith.extf" if target == "f64" or (target == "f32" and source != "f64") else "arith.truncf"


def store(name, shape, element="f32"):
    if element != "f32":
        line = f"%wide = {cast(element, 'f32')} %{name} : {tile(shape, element)} to {tile(shape)}\n"
        return line + store("wide", shape)
    if not shape:
        return f"tile.store %{name}, %out : f32, !tt.ptr<f32>\n"
    return f"tile.store %{name}, %out strides {strides(shape)} : {tile(shape)}, !tt.ptr<f32>\n"


@pytest.fixture
def check(diff, tmp_path):
    """Checks each pass on a kernel of %a, %b and %out, which hold small whole numbers. Gives the lowered text."""

    def run(body, size, passes="cuda", verdict="identical"):
        program = tmp_path / "kernel.mlir"
        program.write_text(
            f"func.func @kernel(%a: !tt.ptr<f32>, %b: !tt.ptr<f32>, %out: !tt.ptr<f32>) {{\n{body}return\n}}\n"
        )
        arguments = []
        for seed in range(3):
            np.save(tmp_path / f"{seed}.npy", np.random.default_rng(seed).integers(-3, 4, size).astype(np.float32))
            arguments += ["--arg", tmp_path / f"{seed}.npy"]
        report = diff(program, "--passes", passes, *arguments)
        assert report["verdict"] == verdict, [step for step in report["steps"] if step["verdict"] != "identical"]
        return subprocess.check_output(["tilecheck", "opt", program, "--passes", passes], text=True)

    return run


SHAPES = [
    [1],
    [5],
    [32],
    [100],
    [1024],
    [3000],
    [3, 5],
    [16, 128],
    [14, 19],
    [128, 4],
    [1, 300],
    [2, 3, 4],
    [4, 16, 32],
]
AXES = [(shape, axis) for shape in SHAPES for axis in range(len(shape))]
# Subtraction shows the order of a fold, and taking one side shows that of a scan's operands.
SUM = "%r = arith.addf %p, %q : f32\ntile.yield %r : f32"
DIFFERENCE = "%r = arith.subf %p, %q : f32\ntile.yield %r : f32"
LAST_POSITIVE = """%zero = arith.constant 0.0 : f32
    %is = arith.cmpf ogt, %q, %zero : f32
    %r = arith.select %is, %q, %p : f32
    tile.yield %r : f32"""
BRANCHING = LAST_POSITIVE.replace(
    "arith.select %is, %q, %p : f32", "scf.if %is -> f32 { scf.yield %q : f32 } else { scf.yield %p : f32 }"
)


def combining(op, shape, result, region):
    result_type = tile(result) if result else "f32"
    return f"%y = {op} : ({tile(shape)}) -> {result_type} {{\n^bb0(%p: f32, %q: f32):\n{region}\n}}\n"


@pytest.mark.parametrize(("shape", "axis"), AXES, ids=str)
def test_reductions(check, shape, axis):
    region = SUM if shape[axis] & (shape[axis] - 1) else DIFFERENCE
    result = shape[:axis] + shape[axis + 1 :]
    body = load("x", "a", shape) + combining(f"tile.reduce %x axis {axis}", shape, result, region)
    check(body + store("y", result), math.prod(shape))


@pytest.mark.parametrize(("shape", "axis"), [*AXES, ([16384], 0)], ids=str)
@pytest.mark.parametrize("direction", ["", "reverse"])
def test_scans(check, shape, axis, direction):
    body = load("x", "a", shape) + combining(f"tile.scan %x axis {axis} {direction}", shape, shape, LAST_POSITIVE)
    check(body + store("y", shape), math.prod(shape))


@pytest.mark.parametrize("op", ["tile.reduce", "tile.scan"])
def test_a_region_that_branches(check, op):
    shape = [4, 256]
    result = shape if op == "tile.scan" else shape[1:]
    body = load("x", "a", shape) + combining(f"{op} %x axis 0", shape, result, BRANCHING)
    check(body + store("y", result), math.prod(shape))


RECURRENCE = """func.func @kernel(%a: !tt.ptr<f32>, %b: !tt.ptr<f32>) {
  %decay = tile.load %a strides [1] : !tt.ptr<f32> -> tensor<1024xf32>
  %input = tile.load %b strides [1] : !tt.ptr<f32> -> tensor<1024xf32>
  %r:2 = tile.scan %decay, %input axis 0
      : (tensor<1024xf32>, tensor<1024xf32>) -> (tensor<1024xf32>, tensor<1024xf32>) {
  ^bb0(%f: f32, %x: f32, %g: f32, %y: f32):
    %fg = arith.mulf %f, %g : f32
    %kept = arith.mulf %x, %g : f32
    %state = arith.addf %kept, %y : f32
    tile.yield %fg, %state : f32, f32
  }
  tile.store %r#1, %b strides [1] : tensor<1024xf32>, !tt.ptr<f32>
  return
}"""


def test_a_recurrence_may_become_a_tree_but_not_another_formula(diff, tmp_path):
    random = np.random.default_rng(0)
    np.save(tmp_path / "decay.npy", random.uniform(-1, 1, 1024).astype(np.float32))
    np.save(tmp_path / "input.npy", random.normal(size=1024).astype(np.float32))
    arguments = ["--arg", tmp_path / "decay.npy", "--arg", tmp_path / "input.npy"]
    (tmp_path / "right.mlir").write_text(RECURRENCE)
    (tmp_path / "wrong.mlir").write_text(RECURRENCE.replace("mulf %x, %g", "mulf %x, %fg"))
    assert diff(tmp_path / "right.mlir", "--passes", "cuda", *arguments)["verdict"] == "rounding"
    assert diff(tmp_path / "right.mlir", tmp_path / "wrong.mlir", *arguments)["verdict"] == "differs"


def dot(batch, rows, columns, terms, element, sums, flag=""):
    lhs, rhs, result = [*batch, rows, terms], [*batch, terms, columns], [*batch, rows, columns]
    body = load("x", "a", lhs, element) + load("w", "b", rhs, element) + load("c", "out", result, sums)
    types = f"{tile(lhs, element)}, {tile(rhs, element)} -> {tile(result, sums)}"
    body += f"%y = tile.dot %x_cast, %w_cast, %c_cast {flag} : {types}\n" + store("y", result, sums)
    return body, max(map(math.prod, [lhs, rhs, result]))


DOTS = [
    ([], 1, 1, 1),
    ([], 5, 2, 3),
    ([], 16, 8, 16),
    ([], 24, 40, 56),
    ([], 64, 64, 32),
    ([], 17, 33, 21),
    ([3], 16, 16, 16),
]


@pytest.mark.parametrize("sizes", DOTS, ids=str)
@pytest.mark.parametrize(
    ("element", "sums", "flag"),
    [("f16", "f32", ""), ("bf16", "f32", ""), ("f8E5M2", "f16", ""), ("f32", "f32", "tf32")],
)
def test_dots_on_tensor_cores(check, sizes, element, sums, flag):
    assert "tile.mma" in check(*dot(*sizes, element, sums, flag))


@pytest.mark.parametrize("sizes", DOTS, ids=str)
@pytest.mark.parametrize(("element", "sums"), [("f32", "f32"), ("f64", "f64"), ("i8", "i32")])
def test_other_dots(check, sizes, element, sums):
    assert "tile.mma" not in check(*dot(*sizes, element, sums))


def largest_shared(text):
    return max(int(line.split("<")[1].split("x")[0]) for line in text.splitlines() if "tile.shared" in line)


@pytest.mark.parametrize(("sizes", "element"), [(([], 128, 8, 512), "f16"), (([], 4, 4, 1100), "f64")], ids=str)
def test_factors_larger_than_shared_memory(check, sizes, element):
    assert largest_shared(check(*dot(*sizes, element, "f32" if element == "f16" else element))) < 100_000


@pytest.mark.parametrize("shape", [[1, 7], [3, 5], [32, 32], [48, 20], [64, 128], [128, 200]], ids=str)
def test_transposes(check, shape):
    result = shape[::-1]
    body = load("x", "a", shape) + f"%y = tile.transpose %x [1, 0] : {tile(shape)} -> {tile(result)}\n"
    text = check(body + store("y", result), math.prod(shape))
    assert shape[0] == 1 or largest_shared(text) < 100_000


@pytest.mark.parametrize("shape", [[6, 10], [32, 64], [120, 140]], ids=str)
def test_slices_inserts_takes_and_reshapes(check, shape):
    part, flat = [shape[0] // 2, shape[1] // 2], [math.prod(shape)]
    indices = tile(shape, "i32")
    body = f"""{load("x", "a", shape)} {load("n", "b", shape, "i32")}
        %part = tile.slice %x [1, 0] steps [2, 1] : {tile(shape)} -> {tile(part)}
        %lane = tile.slice %x [4, 7] : {tile(shape)} -> f32
        %moved = tile.insert %part into %x [0, 3] : {tile(part)} into {tile(shape)}
        %marked = tile.insert %lane into %moved [5, 1] : f32 into {tile(shape)}
        %rows = math.absi %n_cast : {indices}
        %taken = tile.take %marked[%rows] axis 0 : {tile(shape)}, {indices} -> {tile(shape)}
        %sum = arith.addf %taken, %marked : {tile(shape)}
        %y = tile.reshape %sum : {tile(shape)} -> {tile(flat)}
    """
    check(body + store("y", flat), flat[0])


@pytest.mark.parametrize("size", [3, 32, 100, 2048])
def test_atomics_keep_the_order_of_lanes_that_meet(check, size):
    pointers = tile([size], "!tt.ptr<f32>")
    body = f"""{load("x", "a", [size])} {load("n", "a", [size], "i32")}
        %slots = math.absi %n_cast : {tile([size], "i32")}
        %first = tile.broadcast %b : !tt.ptr<f32> -> {pointers}
        %places = tile.addptr %first, %slots : {pointers}, {tile([size], "i32")}
        %y = tile.atomic addf %places, %x : {pointers}
    """
    check(body + store("y", [size]), size + 4)


@pytest.mark.parametrize(("offset", "valid"), [(0, 1024), (1, 1024), (0, 1021), (4, 2), (0, -5)])
def test_wide_accesses_only_where_aligned_and_whole(check, offset, valid):
    body = f"""%offset = arith.constant {offset} : index
        %valid = arith.constant {valid} : index
        %x = tile.load %a[%offset] strides [1] valid [%valid] : !tt.ptr<f32> -> tensor<1024xf32>
        tile.store %x, %out[%offset] strides [1] valid [%valid] : tensor<1024xf32>, !tt.ptr<f32>
    """
    text = check(body, offset + max(valid, 1))
    assert "tile.shared" not in text
    assert "gpu.barrier" not in text


def test_a_program_reads_back_what_other_threads_stored(check):
    body = f"""{load("x", "a", [256])}
        tile.store %x, %b strides [1] : tensor<256xf32>, !tt.ptr<f32>
        %end = arith.constant 255 : index
        %y = tile.load %b[%end] strides [-1] : !tt.ptr<f32> -> tensor<256xf32>
        tile.store %y, %b strides [1] : tensor<256xf32>, !tt.ptr<f32>
    """
    assert check(body, 256).count("gpu.barrier") == 2
