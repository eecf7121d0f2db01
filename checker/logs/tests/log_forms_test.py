"""Each form of log, made by mlir-opt. A fault is planted by changing a constant from one pass's output onwards."""

import gzip
import re

import pytest
from checking import mlir_opt, tilecheck, write

PROGRAM = """
#same = affine_map<(d0) -> (d0)>
memref.global "private" constant @offset : memref<i32> = dense<5>
func.func private @scale(%x: i32)
    -> i32 {
  // A brace in a comment: }
  %a = arith.constant 3000 : i32
  %b = arith.constant 333 : i32
  %factor = arith.addi %a, %b : i32
  %scaled = arith.muli %x, %factor : i32
  %global = memref.get_global @offset : memref<i32>
  %offset = memref.load %global[] : memref<i32>
  %sum = arith.addi %scaled, %offset : i32
  return %sum : i32
}
func.func @main(%input: tensor<3xi32>) -> tensor<3xi32> {
  %weights = arith.constant dense_resource<weights> : tensor<3xi32>
  %result = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%weights : tensor<3xi32>) outs(%input : tensor<3xi32>) {
  ^bb0(%weight: i32, %x: i32):
    %scaled = func.call @scale(%x) : (i32) -> i32
    %sum = arith.addi %scaled, %weight : i32
    linalg.yield %sum : i32
  } -> tensor<3xi32>
  return %result : tensor<3xi32>
}
{-#
  dialect_resources: { builtin: { weights: "0x04000000010000000200000003000000" } }
#-}
"""
ON_MODULE = "cse,canonicalize,symbol-dce,cse"
ON_FUNCTIONS = "func.func(cse,canonicalize),symbol-dce,cse"
AFTER = "--mlir-print-ir-after-all"
BEFORE = "--mlir-print-ir-before-all"
ONE_THREAD = "--mlir-disable-threading"
MODULE_SCOPE = "--mlir-print-ir-module-scope"


@pytest.fixture
def program(tmp_path):
    return write(tmp_path / "program.mlir", PROGRAM)


@pytest.fixture
def log(program):
    return mlir_opt(program, ON_MODULE, AFTER)


def plant(log):
    """Make the canonicalizer fold 3000 + 333 wrongly."""
    assert "3333" in log
    return log.replace("3333", "3334")


def check(log, *arguments):
    return tilecheck("diff", *arguments, "--log", "-", stdin=log.encode() if isinstance(log, str) else log)


def verdicts(report):
    return [step["verdict"] for step in report["steps"]]


@pytest.mark.parametrize(
    "style", [[], ["--mlir-print-op-generic"], ["--mlir-print-debuginfo"], ["--mlir-print-local-scope"]]
)
@pytest.mark.parametrize(
    ("pipeline", "flags", "header"),
    [
        (ON_MODULE, [AFTER], 2),
        (ON_MODULE, [BEFORE], 2),
        (ON_MODULE, [BEFORE, AFTER], 4),
        (ON_MODULE, [AFTER, "--mlir-print-ir-after-change"], 1),
        (ON_MODULE, [BEFORE, AFTER, "--mlir-print-ir-after-change"], 3),
        (ON_FUNCTIONS, [AFTER], 2),
        (ON_FUNCTIONS, [BEFORE], 2),
        (ON_FUNCTIONS, [BEFORE, AFTER], 4),
        (ON_FUNCTIONS, [AFTER, MODULE_SCOPE], 2),
        (ON_FUNCTIONS, [BEFORE, MODULE_SCOPE], 2),
    ],
)
def test_flags(program, pipeline, flags, style, header):
    log = mlir_opt(program, pipeline, ONE_THREAD, *flags, *style)
    assert check(log, program)["verdict"] == "identical"
    assert check(plant(log), program)["guilty"] == {"pass": "canonicalize", "header": header}


def test_one_step_for_each_pass_when_both_headers_are_printed(program):
    report = check(mlir_opt(program, "cse,inline,cse", BEFORE, AFTER, ONE_THREAD), program)
    passes = [step["pass"] for step in report["steps"]]
    assert report["verdict"] == "identical"
    assert passes[0] == passes[-1] == "cse"
    assert passes.count("inline") == 1
    assert all(step["header"] > 1 for step in report["steps"])


def test_the_inliner_is_blamed_for_what_changes_between_the_passes_that_it_runs(program):
    log = mlir_opt(program, "inline", BEFORE, AFTER, ONE_THREAD)
    inlined = log.index("memref.get_global", log.index("linalg.generic", log.index("IR Dump Before Canon")))
    start = log.rindex("IR Dump", 0, inlined)
    report = check(log[:start] + plant(log[start:]), program)
    assert report["guilty"] == {"pass": "inline", "header": log.count("IR Dump")}


def test_threads_may_reorder_whole_dumps(program):
    dumps = re.split(r"(?=// -----// IR)", mlir_opt(program, ON_FUNCTIONS, AFTER, ONE_THREAD))[1:]
    log = "".join(dumps[i] for i in (2, 0, 3, 1, 4, 5))
    assert check(plant(log), program)["guilty"] == {"pass": "canonicalize", "header": 4}


def test_a_function_dump_keeps_its_own_aliases(program):
    log = """// -----// IR Dump After Pass (pass) //----- //
#same = affine_map<(d0) -> (d0 * 3333 + 5)>
func.func private @scale(%x: i32) -> i32 {
  %0 = arith.index_cast %x : i32 to index
  %1 = affine.apply #same(%0)
  %2 = arith.index_cast %1 : index to i32
  return %2 : i32
}
"""
    assert check(log, program)["verdict"] == "identical"
    assert check(plant(log), program)["verdict"] == "differs"


def test_tree(program, tmp_path):
    tree = tmp_path / "tree"
    mlir_opt(program, "cse," * 10 + ON_FUNCTIONS, AFTER, f"--mlir-print-ir-tree-dir={tree}")
    assert verdicts(tilecheck("diff", program, "--log", tree)) == ["identical"] * 16
    for file in tree.rglob("*.mlir"):
        file.write_text(file.read_text().replace("3333", "3334"))
    assert tilecheck("diff", program, "--log", tree)["guilty"] == {"pass": "canonicalize", "header": 14}


def with_diagnostics(log):
    remark = "k.mlir:3:5: remark: a remark\n  %0 = arith.addi %a, %b : i32\n       ^\n"
    log = log.replace("  func.func @main", remark + "  func.func @main")
    return "Compiling...\n" + log.replace("//----- //\n", "//----- //\nwarning: a warning\n")


def with_prefix(prefix):
    return lambda log: "".join((prefix(i) + line).rstrip() + "\n" for i, line in enumerate(log.splitlines()))


@pytest.mark.parametrize(
    "disguise",
    [
        lambda log: gzip.compress(log.encode()),
        lambda log: log.replace("\n", "\r\n"),
        lambda log: log.replace("\n", "\r"),
        lambda log: log.replace("\n", "\r\r\n"),
        lambda log: re.sub(r"(?m)^(.+)$", "\x1b[0;1;35m\\1\x1b[0m", log),
        lambda log: log.replace("\n", " \t\n"),
        lambda log: log.replace(" ", "\N{NO-BREAK SPACE}"),
        with_diagnostics,
        with_prefix(lambda i: f"2025-01-31T10:00:00.{i * 977}Z "),
        with_prefix(lambda i: f"[{i / 7:8.3f}] "),
        with_prefix(lambda i: "    "),
        lambda log: re.sub(r"After (\w+) \((.*?)\)", r"After \1: \2{option=1}", log),
    ],
)
def test_disguises(program, log, disguise):
    assert verdicts(check(disguise(log), program)) == ["identical"] * 4
    assert check(disguise(plant(log)), program)["guilty"] == {"pass": "canonicalize", "header": 2}


def test_without_a_program_the_first_dump_is_the_reference(program, log):
    assert verdicts(check(log)) == ["skipped", "identical", "identical", "identical"]
    assert check(plant(log))["guilty"] == {"pass": "canonicalize", "header": 2}


def test_unchanged_text_is_not_run_again(program, log):
    assert [step.get("unchanged", False) for step in check(log, program)["steps"]] == [False, False, True, True]


@pytest.mark.parametrize("second_name", ["main", "other"])
def test_several_kernels(tmp_path, log, second_name):
    second = write(tmp_path / "second.mlir", PROGRAM.replace("@main", "@" + second_name).replace("<5>", "<6>"))
    second_log = mlir_opt(second, ON_MODULE, AFTER)
    assert verdicts(check(log + second_log)) == ["skipped", "identical", "identical", "identical"] * 2
    assert check(log + plant(second_log))["guilty"] == {"pass": "canonicalize", "header": 6}


def test_entry_picks_one_kernel(tmp_path, log):
    second_log = mlir_opt(write(tmp_path / "second.mlir", PROGRAM.replace("@main", "@other")), ON_MODULE, AFTER)
    report = check(plant(log) + second_log, "--entry", "other")
    assert verdicts(report) == ["skipped"] * 5 + ["identical"] * 3


def test_a_log_cut_anywhere_raises_no_alarm(program, log):
    for length in range(log.index("IR Dump After Canon") + 60, log.index("IR Dump After Symbol"), 61):
        report = check(log[:length], program)
        assert verdicts(report)[0] == "identical" and report["guilty"] is None, length
        is_within_a_dump = log[:length].count("{") > log[:length].count("}")
        assert report["verdict"] == "unchecked" or not is_within_a_dump, length


def test_a_truncated_gzip_file_is_unchecked(program, log):
    assert check(gzip.compress(log.encode())[:-4], program)["verdict"] == "unchecked"


def test_a_crash_does_not_hide_an_earlier_fault(program, log):
    cut = plant(log)[: log.index("linalg.yield", log.index("IR Dump After Symbol"))] + "PLEASE submit a bug report\n"
    assert verdicts(check(cut, program)) == ["identical", "differs", "unchecked"]
    assert check(gzip.compress(plant(log).encode())[:-10], program)["verdict"] == "differs"


def test_a_dump_that_does_not_parse_is_unchecked_and_widens_the_blame(program, log):
    broken = re.sub(r"(After Canon.*?)arith\.muli %\w+,", r"\1arith.muli ,", plant(log), count=1, flags=re.DOTALL)
    report = check(broken, program)
    assert verdicts(report) == ["identical", "unchecked", "differs", "identical"]
    assert report["guilty"]["since"] == {"pass": "canonicalize", "header": 2}


def test_elided_constants_name_the_flag(tmp_path):
    program = write(tmp_path / "program.mlir", PROGRAM.replace("dense_resource<weights>", "dense<[1, 2, 3]>"))
    report = check(mlir_opt(program, ON_MODULE, AFTER, "--mlir-elide-elementsattrs-if-larger=2"), program)
    assert verdicts(report) == ["unchecked"] * 4
    assert "--mlir-elide-elementsattrs-if-larger" in report["message"]


def test_interleaved_dumps_name_the_flag(program, log):
    first, second = (dump.splitlines(keepends=True) for dump in re.split(r"(?=// -----// IR)", log)[1:3])
    report = check("".join(first[:6] + second[:6] + first[6:] + second[6:]), program)
    assert verdicts(report) == ["unchecked"] * 2
    assert ONE_THREAD in report["message"]


@pytest.mark.parametrize(
    "lowering",
    ["buffer-results-to-out-params", "drop-equivalent-buffer-results"],
)
def test_the_signature_is_followed(program, lowering):
    bufferize = (
        "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}"
    )
    log = mlir_opt(program, f"{bufferize},{lowering},sccp", AFTER)
    assert not re.search(r"@main\(.*->", log[log.index("After SCCP") :])
    assert verdicts(check(log, program)) == ["identical"] * 3
    assert check(plant(log), program)["guilty"]["pass"] == "sccp"


def test_a_signature_that_cannot_be_followed_is_unchecked(program, log):
    assert verdicts(check(log.replace("@main(", "@main(%extra: f32, "), program)) == ["unchecked"] * 4


def test_with_runs_the_compiler(tmp_path):
    program = write(tmp_path / "it's a $program.mlir", PROGRAM)
    assert verdicts(tilecheck("diff", program, "--with", "mlir-opt --cse --canonicalize")) == ["identical"] * 2
    report = tilecheck("diff", "-", "--with", "mlir-opt --cse", stdin=PROGRAM.encode())
    assert verdicts(report) == ["identical"]


def test_with_reports_why_the_compiler_failed(program):
    report = tilecheck("diff", program, "--with", "mlir-opt --no-such-pass")
    assert report["verdict"] == "error"
    assert "no-such-pass" in report["message"]


def test_refusals(program, log):
    assert AFTER in check("no dumps here\n", program)["message"]
    assert "none of this program's functions" in check(log.replace("@main", "@other"), program)["message"]
    assert check(log, program, "--entry", "missing")["verdict"] == "error"


def test_a_dump_matters_once_the_entry_comes_to_call_its_function(tmp_path):
    def function(name, body):
        return f"func.func @{name}(%x: i32) -> i32 {{\n  %y = {body}\n  return %y : i32\n}}\n"

    double, square = "arith.addi %x, %x : i32", "arith.muli %x, %x : i32"
    program = write(tmp_path / "program.mlir", function("main", double) + function("helper", double))
    dumps = [
        function("helper", square),
        function("helper", double),
        function("main", "func.call @helper(%x) : (i32) -> i32"),
        function("helper", square),
    ]
    log = write(tmp_path / "log", "".join(f"// -----// IR Dump After CSE (cse) //----- //\n{dump}\n" for dump in dumps))
    report = tilecheck("diff", program, "--log", log, "--entry", "main", "--arg", 3)
    assert [step["verdict"] for step in report["steps"]] == ["identical"] * 3 + ["differs"]
    assert tilecheck("diff", program, "--log", log)["guilty"]["header"] == 1
