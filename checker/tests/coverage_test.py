"""Faults that ordinary inputs, one order or the outputs alone would not show."""

import json

import numpy as np
import pytest


def function(signature, *lines, header=""):
    return "\n".join([header, f"func.func @f{signature} {{", *lines, "}"])


def changed(tilecheck, program, old, new, *values, flags=()):
    assert old in program
    return tilecheck.diff(program, program.replace(old, new), *values, flags=flags)


def scalar(*lines, element="i32", header=""):
    return function(f"(%x: {element}, %y: {element}) -> {element}", *lines, f"return %r : {element}", header=header)


THRESHOLD = scalar(
    "%three = arith.constant 3 : i32",
    "%limit = arith.constant 70002 : i32",
    "%scaled = arith.muli %x, %three : i32",
    "%is = arith.cmpi sge, %scaled, %limit : i32",
    "%r = arith.select %is, %x, %y : i32",
)
FLOAT_THRESHOLD = scalar(
    "%limit = arith.constant 88.7 : f32",
    "%is = arith.cmpf oge, %x, %limit : f32",
    "%r = arith.select %is, %x, %y : f32",
    element="f32",
)
SWITCH = function(
    "(%op: index, %x: i32, %y: i32) -> i32",
    "%r = scf.index_switch %op -> i32",
    "case 4711 { %d = arith.subi %x, %y : i32\nscf.yield %d : i32 }",
    "default { scf.yield %x : i32 }",
    "return %r : i32",
)
DIVISION = scalar("%d = arith.constant 19 : i32", "%r = arith.divui %x, %d : i32")
MAGIC = """%m = arith.constant 3616814566 : i64
%s = arith.constant 36 : i64
%wide = arith.extui %x : i32 to i64
%product = arith.muli %wide, %m : i64
%high = arith.shrui %product, %s : i64
%r = arith.trunci %high : i64 to i32"""
NARROWED_COMPARISON = scalar(
    "%a = arith.truncf %x : f64 to f32",
    "%b = arith.truncf %y : f64 to f32",
    "%is = arith.cmpf oeq, %a, %b : f32",
    "%r = arith.uitofp %is : i1 to f64",
    element="f64",
)
SENTINEL = function(
    "(%x: tensor<16xi32>) -> tensor<16xi1>",
    "%pad = arith.constant dense<32000> : tensor<16xi32>",
    "%r = arith.cmpi eq, %x, %pad : tensor<16xi32>",
    "return %r : tensor<16xi1>",
)
ROWS = function(
    "(%x: tensor<?x?xi32>, %y: tensor<?x?xi32>) -> (tensor<?x?xi32>, index)",
    "%empty = linalg.transpose ins(%x : tensor<?x?xi32>) outs(%y : tensor<?x?xi32>) permutation = [1, 0]",
    "%c0 = arith.constant 0 : index",
    "%n = tensor.dim %x, %c0 : tensor<?x?xi32>",
    "return %empty, %n : tensor<?x?xi32>, index",
)
FILL = function(
    "(%x: memref<?xi32>)",
    "%c0 = arith.constant 0 : index",
    "%n = memref.dim %x, %c0 : memref<?xi32>",
    "affine.for %i = 0 to %n {",
    "%v = arith.index_cast %i : index to i32",
    "memref.store %v, %x[%i] : memref<?xi32>",
    "}",
    "return",
)
FILL_IN_TILES = """affine.for %tile = 0 to %n step 256 {
affine.for %j = 0 to min affine_map<(t)[n] -> (256, n - t)>(%tile)[%n] {
%i = arith.addi %tile, %j : index
%v = arith.index_cast %j : index to i32
memref.store %v, %x[%i] : memref<?xi32>
}"""
STRIDED = "memref<3x5xi32, strided<[?, 1], offset: ?>>"
ROW_STRIDE = function(
    f"(%x: {STRIDED}) -> index",
    f"%base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %x : {STRIDED}",
    "  -> memref<i32>, index, index, index, index, index",
    "return %strides#0 : index",
)
FIRST = function(
    "(%x: memref<4xi32>, %y: memref<4xi32>) -> i32",
    "%c0 = arith.constant 0 : index",
    "%old = memref.load %x[%c0] : memref<4xi32>",
    "%zero = arith.constant 0 : i32",
    "memref.store %zero, %y[%c0] : memref<4xi32>",
    "%new = memref.load %x[%c0] : memref<4xi32>",
    "return %new : i32",
)
LOGGED = scalar(
    "func.call @log(%x) : (i32) -> ()", "%r = arith.addi %x, %y : i32", header="func.func private @log(i32)"
)
COUNTED = scalar(
    "%g = memref.get_global @total : memref<i32>",
    "%r = memref.load %g[] : memref<i32>",
    "memref.store %x, %g[] : memref<i32>",
    header="memref.global @total : memref<i32> = dense<7>",
)
GUARDED = scalar("%is = arith.cmpi ne, %x, %y : i32", 'cf.assert %is, "equal"', "%r = arith.addi %x, %y : i32")
COUNTDOWN = scalar(
    "%c0 = arith.constant 0 : i32",
    "%c2 = arith.constant 2 : i32",
    "%c6 = arith.constant 6 : i32",
    "%r = scf.while (%i = %c6) : (i32) -> i32 {",
    "%goes_on = arith.cmpi ne, %i, %c0 : i32",
    "scf.condition(%goes_on) %i : i32",
    "} do { ^bb0(%i: i32):",
    "%next = arith.subi %i, %c2 : i32",
    "scf.yield %next : i32 }",
)
FAULTS = {
    "threshold behind arithmetic": (THRESHOLD, "sge", "sgt"),
    "float threshold": (FLOAT_THRESHOLD, "oge", "ogt"),
    "far case": (SWITCH, "%x, %y : i32", "%y, %x : i32"),
    "magic multiplier": (DIVISION, "%r = arith.divui %x, %d : i32", MAGIC),
    "nearly equal scalars": (NARROWED_COMPARISON, "%a, %b : f32", "%x, %y : f64"),
    "sentinel element": (SENTINEL, "32000", "32001"),
    "distinct sizes": (ROWS, "tensor.dim %x", "tensor.dim %y"),
    "second tile": (FILL, FILL[FILL.index("affine.for") : FILL.index("\n}")], FILL_IN_TILES),
    "open stride": (ROW_STRIDE, "return %strides#0", "return %sizes#1"),
    "invented alignment": (
        FIRST,
        "%new = memref.load %x",
        "%z = memref.assume_alignment %x, 16 : memref<4xi32>\n%new = memref.load %z",
    ),
    "argument of a declaration": (LOGGED, "@log(%x)", "@log(%y)"),
    "lost call": (LOGGED, "func.call @log(%x) : (i32) -> ()", ""),
    "lost store to a global": (COUNTED, "memref.store %x, %g[] : memref<i32>", ""),
    "folded global": (COUNTED, "memref.load %g[] : memref<i32>", "arith.constant 7 : i32"),
    "lost assertion": (GUARDED, 'cf.assert %is, "equal"', ""),
    "endless loop": (COUNTDOWN, "arith.subi %i, %c2", "arith.xori %i, %c2"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_fault_is_found(tilecheck, name):
    program, old, new = FAULTS[name]
    assert changed(tilecheck, program, old, new)["guilty"] is not None
    respelled = tilecheck.diff(program, program + "\n// The same.")
    assert respelled["verdict"] == "identical"


def test_arguments_overlap_only_on_request_and_the_finding_replays(tilecheck):
    assert changed(tilecheck, FIRST, "return %new", "return %old")["verdict"] == "identical"
    report = changed(tilecheck, FIRST, "return %new", "return %old", flags=["--alias", "--save", "found"])
    assert "arg1 starting at element 0 of arg0" in report["message"]
    assert json.loads((tilecheck.folder / "found/case.json").read_text())["tilecheck.choices"] == {"alias": 1}
    assert tilecheck.json("diff", "found")["verdict"] == "differs"


def test_new_ops_that_never_ran_are_counted_and_fail_strict(tilecheck):
    plain = scalar("%r = arith.addi %x, %y : i32")
    branching = scalar(
        "%c7 = arith.constant 7 : i32",
        "%is = arith.cmpi eq, %x, %c7 : i32",
        "%r = scf.if %is -> i32 { %a = arith.addi %c7, %y : i32\nscf.yield %a : i32 }",
        "else { %b = arith.addi %x, %y : i32\nscf.yield %b : i32 }",
    )
    report = tilecheck.diff(plain, branching, 1, 2)
    assert (report["verdict"], report["steps"][0]["unreached"]) == ("identical", 1)
    assert "1 new op never ran" in report["text"]
    assert tilecheck.diff(plain, branching, 1, 2, flags=["--strict"])["verdict"] == "unchecked"
    assert tilecheck.diff(plain, branching, flags=["--strict"])["verdict"] == "identical"


def test_the_body_of_a_contraction_counts_as_run(tilecheck):
    named = "%r = linalg.matmul ins(%a, %a : T, T) outs(%a : T) -> T"
    generic = """%r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
        affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
        ins(%a, %a : T, T) outs(%a : T) {
      ^bb0(%x: f32, %y: f32, %out: f32):
        %product = arith.mulf %x, %y : f32
        %sum = arith.addf %product, %out : f32
        linalg.yield %sum : f32
      } -> T"""
    before, after = (
        function("(%a: T) -> T", op, "return %r : T").replace("T", "tensor<16x16xf32>") for op in (named, generic)
    )
    assert tilecheck.diff(before, after, np.ones((16, 16), np.float32), flags=["--strict"])["verdict"] == "identical"


def test_libm_runs_and_a_declaration_that_a_pass_adds_is_unchecked(tilecheck):
    def calling(name):
        header = f"func.func private @{name}(f32, f32) -> f32"
        return scalar(f"%r = func.call @{name}(%x, %y) : (f32, f32) -> f32", element="f32", header=header)

    power = scalar("%r = math.powf %x, %y : f32", element="f32")
    verdicts = [tilecheck.diff(power, calling(name))["verdict"] for name in ("powf", "atan2f", "my_power")]
    assert verdicts == ["identical", "differs", "unchecked"]


def test_a_lost_dealloc_is_a_warning(tilecheck):
    free = "memref.dealloc %m : memref<4xi32>"
    report = changed(
        tilecheck, scalar("%m = memref.alloc() : memref<4xi32>", free, "%r = arith.addi %x, %y : i32"), free, ""
    )
    assert report["verdict"] == "identical" and "no longer is" in report["warnings"][0]


TICKETS = """tt.func public @f(%counter: !tt.ptr<i32>, %out: !tt.ptr<i32>) {
  %id = tt.get_program_id x : i32
  %c1 = arith.constant 1 : i32
  %ticket = tt.atomic_rmw add, acq_rel, gpu, %counter, %c1 : (!tt.ptr<i32>, i32) -> i32
  %place = tt.addptr %out, %ticket : !tt.ptr<i32>, i32
  tt.store %place, %ticket : !tt.ptr<i32>
  tt.return
}"""


def diff_tickets(tilecheck, before, after):
    return tilecheck.diff(before, after, np.zeros(1, np.int32), np.zeros(5, np.int32), flags=["--grid", 5])


def test_a_pass_may_not_rely_on_the_order_of_programs(tilecheck):
    report = diff_tickets(tilecheck, TICKETS, TICKETS.replace("%place, %ticket", "%place, %id"))
    assert report["verdict"] == "differs" and "another order" in report["message"]


def test_what_depended_on_the_order_is_not_blamed(tilecheck):
    racing = TICKETS.replace("%place, %ticket", "%place, %id")
    assert diff_tickets(tilecheck, racing, TICKETS)["verdict"] == "identical"


def test_a_row_offset_in_32_bits_is_found(tilecheck):
    program = """tt.func public @f(%x: !tt.ptr<i8>, %y: !tt.ptr<i8>, %stride: i64) {
      %id = tt.get_program_id x : i32
      %row = arith.extsi %id : i32 to i64
      %offset = arith.muli %row, %stride : i64
      %from = tt.addptr %x, %offset : !tt.ptr<i8>, i64
      %to = tt.addptr %y, %id : !tt.ptr<i8>, i32
      %value = tt.load %from : !tt.ptr<i8>
      tt.store %to, %value : !tt.ptr<i8>
      tt.return
    }"""
    narrow = """%short = arith.trunci %stride : i64 to i32
      %product = arith.muli %id, %short : i32
      %offset = arith.extsi %product : i32 to i64"""
    assert "many GB" in changed(tilecheck, program, "%offset = arith.muli %row, %stride : i64", narrow)["message"]


def dump(name, program):
    indented = "\n".join(" " + line for line in program.splitlines())
    return (
        f"// -----// IR Dump After Pass ({name}) ('builtin.module' operation) //----- //\nmodule {{\n{indented}\n}}\n\n"
    )


def check_log(tilecheck, source, *versions):
    log = "".join(dump(f"pass{number}", version) for number, version in enumerate(versions, 1))
    return tilecheck.json("diff", tilecheck.write("source.mlir", source), "--log", tilecheck.write("passes.log", log))


ADD = scalar("%r = arith.addi %x, %y : i32")


def test_each_public_function_of_a_log_is_checked(tilecheck):
    both = ADD + ADD.replace("@f", "@g")
    report = check_log(tilecheck, both, both, ADD + ADD.replace("@f", "@g").replace("addi", "subi"))
    assert report["guilty"]["pass"] == "pass2" and report["message"].startswith("in @g, ")


def test_a_public_function_that_cannot_run_is_not_clean(tilecheck):
    strange = scalar('%r = "other.op"(%x) : (i32) -> i32').replace("@f", "@g")
    report = check_log(tilecheck, ADD + strange, ADD + strange.replace("(%x)", "(%y)"))
    assert report["verdict"] == "unchecked" and "@g was not checked" in report["steps"][0]["message"]


def test_public_functions_past_the_limit_are_not_clean(tilecheck):
    many = "".join(ADD.replace("@f", f"@f{number}") for number in range(40))
    last = ADD.replace("@f", "@last")
    assert check_log(tilecheck, many + last, many + last.replace("addi", "subi"))["verdict"] == "unchecked"


def test_an_entry_that_vanishes_is_unchecked(tilecheck):
    renamed = ADD.replace("@f", "@g")
    assert check_log(tilecheck, ADD, ADD, renamed, renamed)["verdict"] == "unchecked"


def test_an_llvm_declaration_hides_no_fault(tilecheck):
    wrong = scalar("%p = llvm.mlir.poison : i32", "%r = arith.subi %x, %y : i32", header="llvm.func @unused(i32)")
    assert check_log(tilecheck, ADD, wrong)["verdict"] == "differs"


def test_a_log_is_checked_from_the_first_dump_that_can_be_read(tilecheck):
    unread = scalar("%r = other.add %x, %y : i32")
    report = check_log(tilecheck, unread, ADD, ADD.replace("addi", "subi"))
    assert [step["verdict"] for step in report["steps"]] == ["unchecked", "differs"]


def test_inputs_that_are_found_late_blame_a_range(tilecheck):
    hidden = scalar(
        "%m = arith.constant 1031 : i32",
        "%d = arith.xori %x, %m : i32",
        "%zeros = math.ctlz %d : i32",
        "%c5 = arith.constant 5 : i32",
        "%is = arith.shrui %zeros, %c5 : i32",
        "%sum = arith.addi %x, %y : i32",
        "%r = arith.addi %sum, %is : i32",
    )
    compared = hidden.replace("arith.shrui %zeros, %c5 : i32", "arith.extui %bit : i1 to i32").replace(
        "%c5 = arith.constant 5 : i32", "%bit = arith.cmpi eq, %x, %m : i32"
    )
    guilty = check_log(tilecheck, ADD, hidden, compared)["guilty"]
    assert (guilty["since"]["pass"], guilty["pass"]) == ("pass1", "pass2")


def test_passes_whose_dumps_cannot_be_read_stay_suspects(tilecheck):
    product = ADD.replace("addi", "muli")
    log = dump("guilty", product).removesuffix("}\n\n") + dump("second", product) + dump("innocent", product)
    report = tilecheck.json("diff", tilecheck.write("source.mlir", ADD), "--log", tilecheck.write("passes.log", log))
    assert (report["guilty"]["since"]["pass"], report["guilty"]["pass"]) == ("guilty", "innocent")


def test_a_header_may_follow_other_output_in_a_log_with_timestamps(tilecheck):
    log = "test_kernel.py .." + dump("first", ADD) + dump("guilty", ADD.replace("addi", "muli"))
    stamped = "".join(f"2026-01-01T03:00:00Z {line}\n" for line in log.splitlines())
    report = tilecheck.json("diff", tilecheck.write("source.mlir", ADD), "--log", tilecheck.write("ci.log", stamped))
    assert [step["verdict"] for step in report["steps"]] == ["identical", "differs"]


def test_each_of_very_many_scalars_is_tried_at_its_edges(tilecheck):
    parameters = ", ".join(f"%p{i}: i32" for i in range(100))
    program = f"func.func @f({parameters}) -> i32 {{ %r = arith.addi %p99, %p99 : i32 return %r : i32 }}"
    assert tilecheck.diff(program, program.replace("%p99 : i32", "%p99 overflow<nsw> : i32"))["verdict"] == "undefined"
