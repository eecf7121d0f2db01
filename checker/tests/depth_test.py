"""Rounding against faults where worst-case bounds say nothing: deep models, and narrow formats."""

import textwrap

import numpy as np
import pytest

WIDTH = 32
DEPTH = 16


class Model:
    """A stack of layers `tanh(x @ w)` in one format, with hooks to change the text of one of them."""

    def __init__(self, element="f32"):
        self.element = element
        self.tile = f"vector<{WIDTH}x{WIDTH}x{element}>"

    def product(self, result, x, w, is_reordered):
        order = ", ".join(map(str, reversed(range(WIDTH)))) if is_reordered else ", ".join(map(str, range(WIDTH)))
        return f"""
        {result}.t = vector.transpose {x}, [1, 0] : T to T
        {result}.x = vector.shuffle {result}.t, {result}.t [{order}] : T, T
        {result}.w = vector.shuffle {w}, {w} [{order}] : T, T
        {result} = vector.contract {{indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>,
          affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}}
          {result}.x, {result}.w, %zero : T, T into T"""

    def text(self, is_reordered=False, fault="", at=None):
        """`fault` makes %out of %in, after layer `at`."""
        lines, x = ["%zero = arith.constant dense<0.0> : T"], "%x"
        for layer in range(DEPTH):
            lines += [self.product(f"%p{layer}", x, "%w", is_reordered), f"%y{layer} = math.tanh %p{layer} : T"]
            x = f"%y{layer}"
            if layer == at:
                lines.append(fault.replace("%in", x))
                x = "%out"
        body = "\n".join(["func.func @f(%x: T, %w: T) -> T {", *lines, f"return {x} : T", "}"])
        return body.replace(" T", f" {self.tile}").replace(" H", f" vector<{WIDTH}x{WIDTH}xbf16>")

    def inputs(self):
        random = np.random.default_rng(0)
        arrays = [random.normal(size=(WIDTH, WIDTH)) * scale for scale in (1, 1.2 / WIDTH**0.5)]
        if self.element == "bf16":
            return [(array.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16) for array in arrays]
        return [array.astype({"f16": np.float16, "f32": np.float32}[self.element]) for array in arrays]


def scaled(factor):
    return f"%k = arith.constant dense<{factor}> : T\n%out = arith.mulf %in, %k : T"


THROUGH_BF16 = "%short = arith.truncf %in : T to H\n%out = arith.extf %short : H to T"


@pytest.mark.parametrize("element", ["f32", "f16", "bf16"])
def test_reordered_sums_are_rounding(tilecheck, element):
    model = Model(element)
    assert tilecheck.diff(model.text(), model.text(is_reordered=True), *model.inputs())["verdict"] == "rounding"


@pytest.mark.parametrize("layer", [0, DEPTH // 2, DEPTH - 1])
@pytest.mark.parametrize(
    ("element", "fault"), [("f32", scaled(1.01)), ("f32", THROUGH_BF16), ("f16", scaled(1.01)), ("bf16", scaled(1.03))]
)
def test_a_small_fault_differs_at_any_depth(tilecheck, element, fault, layer):
    model = Model(element)
    assert tilecheck.diff(model.text(), model.text(True, fault, layer), *model.inputs())["verdict"] == "differs"


def test_the_finding_names_the_fault_and_not_the_first_sum_that_moved(tilecheck):
    model = Model()
    report = tilecheck.diff(model.text(), model.text(True, scaled(1.01), 7), *model.inputs())
    assert "no counterpart before the pass: %out = arith.mulf" in report["text"]


def test_a_fault_that_makes_nan_differs(tilecheck):
    model = Model()
    report = tilecheck.diff(model.text(), model.text(True, "%out = math.sqrt %in : T", 14), *model.inputs())
    assert report["verdict"] == "differs"


@pytest.mark.parametrize(("error", "verdict"), [(0, "rounding"), (0.01, "differs")])
def test_the_output_of_another_library(tilecheck, error, verdict):
    model = Model()
    x, w = model.inputs()
    for _ in range(DEPTH):
        x = np.tanh(x @ w)
    bits = (x * np.float32(1 + error)).tobytes().hex()
    tile = model.tile
    other = f"""func.func @f(%x: {tile}, %w: {tile}) -> {tile} {{
      %r = arith.constant dense<"0x{bits}"> : {tile}
      return %r : {tile}
    }}"""
    assert tilecheck.diff(model.text(), other, *model.inputs())["verdict"] == verdict


# Looks a bias up by an index that is cut from a whole number, as T5's buckets are. Noise picks the one before it.
BIASED = """%bias = arith.constant dense<[0.0, 0.001, 0.002]> : tensor<3xf32>
    %four = arith.constant 4.0 : f32
    %log = math.log2 %four : f32
    %bucket = arith.fptosi %log : f32 to i32
    %index = arith.index_cast %bucket : i32 to index
    %chosen = tensor.extract %bias[%index] : tensor<3xf32>
    %spread = vector.broadcast %chosen : f32 to T
    %scale = arith.constant dense<FACTOR> : T
    %scaled = arith.mulf %in, %scale : T
    %out = arith.addf %scaled, %spread : T"""


@pytest.mark.parametrize(("factor", "verdict"), [("1.0", "rounding"), ("1.001", "differs")])
def test_a_decision_that_noise_flips_hides_no_fault(tilecheck, factor, verdict):
    model = Model()
    before = model.text(False, BIASED.replace("FACTOR", "1.0"), DEPTH - 1)
    after = model.text(True, BIASED.replace("FACTOR", factor), DEPTH - 1)
    assert tilecheck.diff(before, after, *model.inputs())["verdict"] == verdict


def judge_outputs(tilecheck, text, inputs, result):
    (tilecheck.folder / "outputs").mkdir()
    np.save(tilecheck.folder / "outputs/result0.npy", result)
    program = tilecheck.write("program.mlir", text)
    return tilecheck.json("diff", program, "--outputs", "outputs", *tilecheck.args(*inputs))["verdict"]


@pytest.mark.parametrize(("error", "verdict"), [(0, "rounding"), (0.001, "unchecked")])
def test_a_decision_that_noise_flips_excuses_no_other_output(tilecheck, error, verdict):
    model = Model()
    x, w = model.inputs()
    for _ in range(DEPTH):
        x = np.tanh(x @ w)
    text = model.text(False, BIASED.replace("FACTOR", "1.0"), DEPTH - 1)
    assert judge_outputs(tilecheck, text, model.inputs(), x * np.float32(1 + error) + np.float32(0.002)) == verdict


BUCKETED_MODEL = """func.func @f(%x: X, %w: W) -> X {
  %positions = arith.constant dense<4.0> : tensor<1xf32>
  %logs = math.log2 %positions : tensor<1xf32>
  %buckets = arith.fptosi %logs : tensor<1xf32> to tensor<1xi32>
  %c0 = arith.constant 0 : index
  %bucket = tensor.extract %buckets[%c0] : tensor<1xi32>
  %index = arith.index_cast %bucket : i32 to index
  %biases = arith.constant dense<[0.0, 1.0, 2.0]> : tensor<3xf32>
  %bias = tensor.extract %biases[%index] : tensor<3xf32>
  %start = tensor.splat %bias : X
  %r = linalg.matmul ins(%x, %w : X, W) outs(%start : X) -> X
  return %r : X
}""".replace("X", "tensor<64x2048xf32>").replace("W", "tensor<2048x2048xf32>")


@pytest.mark.parametrize(("error", "verdict"), [(0, "rounding"), (0.01, "differs")])
def test_noise_leaves_a_models_table_of_positions_alone(tilecheck, error, verdict):
    random = np.random.default_rng(0)
    x, w = random.standard_normal((64, 2048), np.float32), random.standard_normal((2048, 2048), np.float32) / 45
    assert judge_outputs(tilecheck, BUCKETED_MODEL, [x, w], x @ w * np.float32(1 + error) + 2) == verdict


QUANTISED_MODEL = """func.func @f(%first: X, %w: W) -> X {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %depth = arith.constant 16 : index
  %zero = arith.constant dense<0.0> : X
  %levels = arith.constant dense<32.0> : X
  %last = scf.for %layer = %c0 to %depth step %c1 iter_args(%x = %first) -> X {
    %fine = arith.mulf %x, %levels : X
    %whole = math.roundeven %fine : X
    %coarse = arith.divf %whole, %levels : X
    %y = linalg.matmul ins(%coarse, %w : X, W) outs(%zero : X) -> X
    %next = arith.addf %x, %y : X
    scf.yield %next : X
  }
  return %last : X
}""".replace("X", "tensor<64x512xf32>").replace("W", "tensor<512x512xf32>")


def test_a_flipped_rounding_that_flips_others_is_no_fault(tilecheck):
    random = np.random.default_rng(1)
    first, w = random.standard_normal((64, 512), np.float32), random.standard_normal((512, 512), np.float32) / 90
    x = first
    for _ in range(16):
        x = x + ((np.round(x * 32) / 32).astype(np.float64) @ w).astype(np.float32)
    assert judge_outputs(tilecheck, QUANTISED_MODEL, [first, w], x) in ("rounding", "unchecked")


def test_an_infinite_bound_allows_no_large_move(tilecheck):
    # The logistic map doubles its error at each step, so in the end noise moves it anywhere.
    text = """func.func @f(%start: T) -> T {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %steps = arith.constant 200 : index
      %one = arith.constant dense<1.0> : T
      %rate = arith.constant dense<3.9> : T
      %end = scf.for %i = %c0 to %steps step %c1 iter_args(%x = %start) -> T {
        %rest = arith.subf %one, %x : T
        %product = arith.mulf %x, %rest : T
        %next = arith.mulf %product, %rate : T
        scf.yield %next : T
      }
      return %end : T
    }""".replace("T", "tensor<64xf32>")
    start = np.linspace(0.1, 0.4, 64, dtype=np.float32)
    assert judge_outputs(tilecheck, text, [start], np.full(64, 0.5, np.float32)) == "unchecked"


def test_a_flipped_decision_at_the_end_differs(tilecheck):
    model = Model()

    def deciding(predicate):
        decision = f"%r = arith.cmpf {predicate}, %y{DEPTH - 1}, %zero : {model.tile}\nreturn %r : B"
        text = (
            model.text()
            .replace(f"return %y{DEPTH - 1} : {model.tile}", decision)
            .replace(f"-> {model.tile} {{", "-> B {")
        )
        return text.replace(" B", f" vector<{WIDTH}x{WIDTH}xi1>")

    assert tilecheck.diff(deciding("ogt"), deciding("olt"), *model.inputs())["verdict"] == "differs"


def test_errors_that_add_up_are_found(tilecheck):
    def dump(number):
        factor = np.float32(1.1) + number * np.spacing(np.float32(1.1))
        return textwrap.dedent(f"""\
        // -----// IR Dump After Nudge (nudge) //----- //
        func.func @f(%x: tensor<64xf32>) -> tensor<64xf32> {{
          %k = arith.constant dense<{factor:.9g}> : tensor<64xf32>
          %y = arith.mulf %x, %k : tensor<64xf32>
          %r = math.exp %y : tensor<64xf32>
          return %r : tensor<64xf32>
        }}\n""")

    log = tilecheck.write("passes.log", "".join(map(dump, range(1, 60))))
    report = tilecheck.json("diff", tilecheck.write("source.mlir", dump(0)), "--log", log)
    assert report["steps"][0]["verdict"] == "rounding"
    assert report["verdict"] == "differs" and "errors add up" in report["message"]
