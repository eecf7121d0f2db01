"""Each pair of programs differs only on inputs of one kind, which the generator must come up with."""

import pytest
from checking import tilecheck, write


def diff(tmp_path, before, old, new):
    assert old in before
    programs = [write(tmp_path / "before.mlir", before), write(tmp_path / "after.mlir", before.replace(old, new))]
    return tilecheck("diff", *programs, "--save", tmp_path / "failure")


def detector(argument_type, test, value):
    return f"""func.func @main(%x: {argument_type}) -> i1 {{
      %value = arith.constant {value} : {argument_type}
      %found = {test}, %x, %value : {argument_type}
      %false = arith.constant false
      return %found : i1
    }}"""


@pytest.mark.parametrize(
    "program",
    [
        detector("i32", "arith.cmpi eq", 0),
        detector("i32", "arith.cmpi eq", -1),
        detector("i32", "arith.cmpi eq", -(2**31)),
        detector("i64", "arith.cmpi eq", 2**63 - 1),
        detector("index", "arith.cmpi eq", 123456),
        detector("f32", "arith.cmpf uno", "0.0"),
        detector("f16", "arith.cmpf oeq", "0xFC00"),
    ],
)
def test_scalars_are_swept(tmp_path, program):
    assert diff(tmp_path, program, "return %found", "return %false")["verdict"] == "differs"


def test_arrays_hold_nans(tmp_path):
    program = """func.func @main(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
      %r = arith.maximumf %a, %b : tensor<?xf32>
      return %r : tensor<?xf32>
    }"""
    assert diff(tmp_path, program, "maximumf", "maxnumf")["verdict"] == "differs"


GATHER = """tt.func public @gather(%table: !tt.ptr<f32>, %ids: !tt.ptr<i32>, %out: !tt.ptr<f32>, %n: i32 PROMISE) {
  %block = arith.constant 64 : i32
  %id = tt.get_program_id x : i32
  %first = arith.muli %id, %block : i32
  %firsts = tt.splat %first : i32 -> tensor<64xi32>
  %lanes = tt.make_range {start = 0 : i32, end = 64 : i32} : tensor<64xi32>
  %at = arith.addi %firsts, %lanes : tensor<64xi32>
  %sixteen = arith.constant -16 : i32
  %whole = arith.andi %n, %sixteen : i32
  %limit = tt.splat %n : i32 -> tensor<64xi32>
  %mask = arith.cmpi slt, %at, %limit : tensor<64xi32>
  %wide = arith.cmpi sle, %at, %limit : tensor<64xi32>
  %id_base = tt.splat %ids : !tt.ptr<i32> -> tensor<64x!tt.ptr<i32>>
  %id_at = tt.addptr %id_base, %at : tensor<64x!tt.ptr<i32>>, tensor<64xi32>
  %rows = tt.load %id_at, %mask : tensor<64x!tt.ptr<i32>>
  %table_base = tt.splat %table : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
  %table_at = tt.addptr %table_base, %rows : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
  %values = tt.load %table_at, %mask : tensor<64x!tt.ptr<f32>>
  %out_base = tt.splat %out : !tt.ptr<f32> -> tensor<64x!tt.ptr<f32>>
  %out_at = tt.addptr %out_base, %at : tensor<64x!tt.ptr<f32>>, tensor<64xi32>
  tt.store %out_at, %values, %mask : tensor<64x!tt.ptr<f32>>
  tt.return
}"""
UNPROMISED = GATHER.replace("PROMISE", "")


def test_indices_are_valid(tmp_path):
    assert tilecheck("run", write(tmp_path / "gather.mlir", UNPROMISED))["verdict"] == "ok"


def test_buffers_are_tight_enough_to_show_an_unused_read(tmp_path):
    assert diff(tmp_path, UNPROMISED, "%id_at, %mask", "%id_at, %wide")["kind"] == "out-of-bounds"


def test_the_grid_has_several_programs(tmp_path):
    assert (
        diff(tmp_path, UNPROMISED, "%block = arith.constant 64", "%block = arith.constant 65")["verdict"] == "differs"
    )


def test_sizes_are_ragged_unless_a_promise_forbids_it(tmp_path):
    assert diff(tmp_path, UNPROMISED, "tt.splat %n", "tt.splat %whole")["verdict"] == "differs"
    promised = GATHER.replace("PROMISE", "{tt.divisibility = 16 : i32}")
    assert diff(tmp_path, promised, "tt.splat %n", "tt.splat %whole")["verdict"] == "identical"


def test_ops_that_no_input_reaches_are_named(tmp_path):
    program = """func.func @main(%x: i32) -> i32 {
      %never = arith.cmpi slt, %x, %x : i32
      %r = scf.if %never -> i32 {
        %square = arith.muli %x, %x : i32
        scf.yield %square : i32
      } else {
        scf.yield %x : i32
      }
      return %r : i32
    }"""
    report = diff(tmp_path, program, "muli", "addi")
    assert report["verdict"] == "identical"
    assert "'arith.muli' at" in report["warnings"][0]


def test_sets_on_which_the_source_is_undefined_are_discarded(tmp_path):
    program = """func.func @main(%a: i32, %b: i32) -> i32 {
      %r = arith.divsi %a, %b : i32
      return %r : i32
    }"""
    assert diff(tmp_path, program, "%r", "%quotient")["verdict"] == "identical"


def test_a_source_that_is_always_undefined_proves_nothing(tmp_path):
    program = """func.func @main(%a: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %r = arith.divsi %a, %zero : i32
      return %r : i32
    }"""
    report = diff(tmp_path, program, "%r", "%quotient")
    assert report["verdict"] not in ("identical", "rounding")
    assert report["guilty"] is None


DESCRIPTOR = "!tt.tensordesc<tensor<8x16xf32>>"
EXTENTS = "%rows: i32, %columns: i32, %stride: i64, %one: i64"
DOUBLE_TILE = f"""
  %zero = arith.constant 0 : i32
  %eight = arith.constant 8 : i32
  %tile = tt.descriptor_load %d[%eight, %zero] : {DESCRIPTOR} -> tensor<8x16xf32>
  %twice = arith.addf %tile, %tile : tensor<8x16xf32>
  tt.descriptor_store %d[%eight, %zero], %twice : {DESCRIPTOR}, tensor<8x16xf32>
  tt.return
}}"""


@pytest.mark.parametrize(("operation", "verdict"), [("addf", "identical"), ("mulf", "differs")])
def test_a_descriptor_is_generated_and_followed_into_a_pointer(tmp_path, operation, verdict):
    before = f"tt.func public @main(%d: {DESCRIPTOR}, {EXTENTS}) {{{DOUBLE_TILE}"
    after = f"""tt.func public @main(%p: !tt.ptr<f32>, %m: i64, %n: i64, %s: i64, %t: i64, %pad: i1, {EXTENTS}) {{
      %m32 = arith.trunci %m : i64 to i32
      %n32 = arith.trunci %n : i64 to i32
      %d = tt.make_tensor_descriptor %p, [%m32, %n32], [%s, %t] : <f32>, <tensor<8x16xf32>>
      {DOUBLE_TILE.replace("addf", operation)}"""
    assert diff(tmp_path, before, before, after)["verdict"] == verdict
