import html
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import tilecheck

WRONG_PEELING = Path("conformance/logs/wrong/sum_of_range")
X = np.arange(6, dtype=np.float32).reshape(2, 3)
STORE = """
tt.func @store(%from: !tt.ptr<T>, %to: !tt.ptr<T>, %index: i32) {
  %at = tt.addptr %from, %index : !tt.ptr<T>, i32
  %value = tt.load %at : !tt.ptr<T>
  tt.store %to, %value : !tt.ptr<T>
  tt.return
}"""


def store(element):
    return STORE.replace("<T>", f"<{element}>")


def binary(op, type_):
    return f"func.func @f(%a: {type_}, %b: {type_}) -> {type_} {{ %c = {op} %a, %b : {type_}  return %c : {type_} }}"


def identity(type_):
    return f"func.func @f(%a: {type_}) -> {type_} {{ return %a : {type_} }}"


@pytest.mark.parametrize(
    "view",
    [X, X.T, X[::-1, 1:], X[:, ::2], X[1:], np.broadcast_to(X[0], (4, 3)), X.astype(">f4"), X[:0]],
    ids=["plain", "transposed", "reversed", "strided", "offset", "broadcast", "big-endian", "empty"],
)
def test_a_tensor_takes_any_view(view):
    result = tilecheck.run(binary("arith.addf", "tensor<?x?xf32>"), view, np.ones(view.shape, np.float32))
    np.testing.assert_array_equal(result.outputs["result0"], (view + 1).astype(np.float32), strict=True)


@pytest.mark.parametrize(
    "element, dtype",
    [
        ("bf16", ml_dtypes.bfloat16),
        ("f8E4M3FN", ml_dtypes.float8_e4m3fn),
        ("f8E5M2", ml_dtypes.float8_e5m2),
        ("f16", np.float16),
        ("i64", np.int64),
    ],
)
def test_a_result_has_its_element_type(element, dtype):
    op = "arith.addi" if element == "i64" else "arith.addf"
    x = np.array([1, 2, 3]).astype(dtype)
    result = tilecheck.run(binary(op, f"tensor<3x{element}>"), x, x.copy())
    np.testing.assert_array_equal(result.outputs["result0"], np.array([2, 4, 6]).astype(dtype), strict=True)
    assert result.results == [f"tensor<3x{element}>"]


@pytest.mark.parametrize("element, dtype", [("i32", np.uint32), ("bf16", np.uint16), ("bf16", ml_dtypes.bfloat16)])
def test_a_buffer_keeps_its_dtype_and_the_argument_is_left_alone(element, dtype):
    to = np.zeros(1, dtype)
    result = tilecheck.run(store(element), np.arange(5).astype(dtype)[2:], to, 1)
    np.testing.assert_array_equal(result.outputs["arg1"], np.array([3], dtype), strict=True)
    assert to[0] == 0


@pytest.mark.parametrize(
    "type_, value, expected",
    [
        ("i1", True, True),
        ("i64", 2**64 - 1, -1),
        ("i32", np.int32(-7), -7),
        ("f64", 0.1, 0.1),
        ("f32", float("-inf"), -np.inf),
        ("bf16", ml_dtypes.bfloat16(1.5), 1.5),
    ],
)
def test_scalars(type_, value, expected):
    assert tilecheck.run(identity(type_), value).outputs["result0"] == expected


@pytest.mark.parametrize(
    "program, args, message",
    [
        (store("f32"), (X.T, X.copy(), 0), "arg0 is a pointer, which has no strides"),
        (store("f32"), (X[:, :2], X.copy(), 5), "arg0 is a pointer, which has no strides"),
        (store("f32"), (X, X[1], 0), "arg0 and arg1 share memory"),
        (identity("tensor<1xf8E4M3FN>"), (np.ones(1, ml_dtypes.float8_e5m2),), "the array holds float8_e5m2"),
        (identity("tensor<1xi16>"), (np.ones(1, ml_dtypes.bfloat16),), "the array holds bfloat16"),
        (identity("tensor<1xf32>"), (np.ones(1),), "arg0 of @f is tensor<1xf32>"),
        (identity("tensor<1xf32>"), ([1.0],), "must be a number, a NumPy array or a PyTorch tensor, not list"),
        (identity("tensor<1xf32>"), (np.array([None]),), "no argument takes an array of object"),
        (identity("tensor<1xf32>"), (X, X.copy()), "takes 1"),
        ("missing.mlir", (), "missing.mlir"),
        ("--help", (), "--help"),
    ],
)
@pytest.mark.parametrize("command", [tilecheck.run, tilecheck.diff])
def test_bad_input_raises_even_without_check(command, program, args, message):
    with pytest.raises(tilecheck.Error, match=message) as raised:
        command(program, *args, check=False)
    assert raised.value.result.verdict == "error"


def test_interleaved_views_share_nothing():
    x = np.arange(6, dtype=np.float32)
    result = tilecheck.run(binary("arith.addf", "tensor<3xf32>"), x[::2], x[1::2])
    assert result.outputs["result0"].tolist() == [1, 5, 9]


def test_a_mistyped_keyword_is_refused():
    with pytest.raises(TypeError, match="gird"):
        tilecheck.run(identity("i32"), 1, gird=2)


def test_a_syntax_error_has_its_place():
    with pytest.raises(tilecheck.Error) as raised:
        tilecheck.run("func.func @f() {\n  return %nothing : i32\n}")
    assert (raised.value.result.file, raised.value.result.line) == ("program.mlir", 2)


def test_undefined_behaviour_is_a_finding():
    with pytest.raises(tilecheck.Finding, match=r"undefined \(out-of-bounds\)") as raised:
        tilecheck.run(store("f32"), X, X.copy(), 6)
    assert isinstance(raised.value, AssertionError)
    assert pickle.loads(pickle.dumps(raised.value)).result.kind == "out-of-bounds"
    assert raised.value.result.outputs == {}


def test_unchecked_never_looks_clean():
    program = 'func.func @f() { "other.op"() : () -> ()  return }'
    with pytest.raises(tilecheck.Unchecked, match="other.op"):
        tilecheck.run(program)
    result = tilecheck.diff(program, after=program, check=False)
    assert result.verdict == "unchecked" and not result


def test_each_rank_has_its_own_argument():
    parts = [np.full(2, rank, np.float32) for rank in range(3)]
    result = tilecheck.run(binary("arith.addf", "tensor<2xf32>"), parts, np.ones(2, np.float32), ranks=3)
    assert [result.outputs[f"rank{rank}/result0"][0] for rank in range(3)] == [1, 2, 3]


def test_diff_names_the_guilty_pass_of_a_log():
    result = tilecheck.diff(WRONG_PEELING, log=WRONG_PEELING / "passes.log", check=False)
    assert result.guilty == tilecheck.Guilty(name="scf-for-loop-peeling", header=2)
    assert [step.verdict for step in result.steps] == ["identical", "differs", "identical", "identical"]
    assert result.steps[3].unchanged
    assert "pass 2 of 4, scf-for-loop-peeling: differs" in str(result)


def test_a_log_alone_does_not_say_what_an_argument_is():
    values = np.arange(16, dtype=np.int32)
    log = WRONG_PEELING / "passes.log"
    assert tilecheck.diff(None, values[:8], 8, log=log).verdict == "identical"
    with pytest.raises(tilecheck.Error, match="its type in the program is not known"):
        tilecheck.diff(None, values[::2], 8, log=log)


def test_diff_of_two_programs_gives_the_outputs_of_the_first():
    before, after = (binary(op, "tensor<2x3xf32>") for op in ("arith.addf", "arith.mulf"))
    result = tilecheck.diff(before, X, X + 1, after=after, check=False)
    assert result.verdict == "differs"
    np.testing.assert_array_equal(result.outputs["result0"], 2 * X + 1)
    assert tilecheck.diff(before, X, X + 1, after=after, atol=100).verdict == "rounding"


def test_diff_of_our_own_passes():
    result = tilecheck.diff("examples/softmax", passes=["canonicalize", "cse"])
    assert [step.name for step in result.steps] == ["canonicalize", "cse"]


def test_a_notebook_shows_the_page_in_a_frame():
    result = tilecheck.diff(WRONG_PEELING, log=WRONG_PEELING / "passes.log", check=False)
    assert "scf-for-loop-peeling" in result.html
    assert html.unescape(result._repr_html_().split('srcdoc="')[1].split('"')[0]) == result.html


def test_a_notebook_shows_a_message_as_text():
    program = 'func.func @f(%c: i1) { cf.assert %c, "<script>"  return }'
    assert "&lt;script&gt;" in tilecheck.run(program, False, check=False)._repr_html_()


def test_what_a_program_prints_goes_to_standard_error_once(capsys):
    program = "func.func @f(%a: i32) { vector.print %a : i32  return }"
    tilecheck.diff(program, 42, after=program)
    assert capsys.readouterr() == ("", "42\n")


def test_opt_runs_passes():
    program = "func.func @f() -> i32 { %a = arith.constant 21 : i32  %b = arith.addi %a, %a : i32  return %b : i32 }"
    assert "arith.addi" in tilecheck.opt(program)
    assert "arith.constant 42" in tilecheck.opt(program, ["canonicalize", "cse"])
    with pytest.raises(tilecheck.Error, match="did you mean 'canonicalize'"):
        tilecheck.opt(program, "canonicalise")


def test_a_pipeline_is_its_listed_passes():
    stages = tilecheck.pipelines()["default"]
    assert tilecheck.opt("examples/softmax", stages) == tilecheck.opt("examples/softmax", "default")
    passes = tilecheck.passes()
    produced = {name for row in passes.values() for name in row.produces}
    assert passes["vectorize-tiles"].needs and set(passes["vectorize-tiles"].needs) <= produced
    assert "lanes" in passes["vectorize-tiles"].options


def test_ctrl_c_stops_the_program_and_its_children(tmp_path):
    fifo = tmp_path / "alive"
    os.mkfifo(fifo)
    script = f"import tilecheck; tilecheck.diff(compiler='exec sleep 600 > {fifo}')"
    python = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True)
    with fifo.open() as alive:
        python.send_signal(signal.SIGINT)
        assert alive.read() == ""  # This ends only when `sleep` does.
    assert "KeyboardInterrupt" in python.communicate()[1]


def test_recorded_outputs_are_judged_and_must_all_be_there(tmp_path):
    def verdict():
        return subprocess.run(["tilecheck", "diff", "examples/softmax", "--outputs", tmp_path]).returncode

    outputs = tilecheck.run("examples/softmax").outputs
    np.save(tmp_path / "arg0.npy", outputs["arg0"])
    assert verdict() == 2
    for weights, status in [(outputs["arg1"], 0), (outputs["arg1"] * 1.01, 1), (outputs["arg1"][:2], 1)]:
        np.save(tmp_path / "arg1.npy", weights)
        assert verdict() == status
