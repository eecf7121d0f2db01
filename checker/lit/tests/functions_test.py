"""`tool FILE | tilecheck diff FILE -`: no function is passed over in silence."""

import subprocess

import pytest

from checker.logs.tests.checking import tilecheck, write

SPLIT = "// -----\n"
EXPECTS_ERROR = 'func.func @bad() {\n  // expected-error @+1 {{operands}}\n  "arith.addi"() : () -> i32\n}\n'


def function(name, op="arith.addi", visibility="", type="i32"):
    return (
        f"func.func {visibility} @{name}(%x: {type}) -> {type} {{\n"
        f"  %y = {op} %x, %x : {type}\n  return %y : {type}\n}}\n"
    )


def caller(name, callee):
    return f"func.func @{name}(%x: i32) -> i32 {{\n  %y = call @{callee}(%x) : (i32) -> i32\n  return %y : i32\n}}\n"


@pytest.fixture
def diff(tmp_path):
    return lambda before, after: tilecheck("diff", write(tmp_path / "t.mlir", before), "-", stdin=after.encode())


def verdicts(report):
    return [(step["pass"].split(" (")[0], step["verdict"]) for step in report["steps"]]


@pytest.mark.parametrize("between", ["", SPLIT, "  // -----  \r\n"])
def test_a_fault_in_any_function_is_found(diff, between):
    before = between.join(map(function, "fgh"))
    assert diff(before, before.replace("%y", "%z"))["verdict"] == "identical"
    report = diff(before, between.join([function("f"), function("g", "arith.muli"), function("h", "arith.subi")]))
    assert verdicts(report) == [("@f", "identical"), ("@g", "differs"), ("@h", "differs")]
    assert report["guilty"]["pass"] == f"@g (line {6 if between else 5})"
    assert tilecheck("diff", report["replay"].split()[-1])["verdict"] == "differs"


def test_parts_may_reuse_a_name(diff):
    before = function("f") + SPLIT + function("f", "arith.muli")
    assert verdicts(diff(before, function("f") + SPLIT + function("f"))) == [("@f", "identical"), ("@f", "differs")]


def test_a_tool_that_did_not_split(diff):
    before = function("f") + SPLIT + caller("g", "f")
    assert verdicts(diff(before, function("f") + caller("g", "f"))) == [("@f", "identical"), ("@g", "identical")]


UNDEFINED = "func.func @g() -> i32 {\n%0 = arith.constant 0 : i32\n%1 = arith.divsi %0, %0 : i32\nreturn %1 : i32\n}\n"
TWINS = f"module @a {{\n{function('g')}}}\nmodule @b {{\n{function('g')}}}\n"


@pytest.mark.parametrize(
    ("before", "after", "verdict", "message"),
    [
        (function("g"), function("other"), "unchecked", "the output has no function of this name"),
        (function("g"), function("g", type="f32", op="arith.addf"), "unchecked", "has a new type"),
        (function("g"), function("g", "my.op"), "unchecked", "the op 'my.op' is not supported"),
        (function("g", "my.op"), function("g"), "unchecked", "the op 'my.op' is not supported"),
        (function("g"), "", "unchecked", "it is empty"),
        (function("g"), function("g")[:40], "unchecked", "<stdin>:7"),
        (function("g")[:40], function("g"), "unchecked", "t.mlir:7"),
        (UNDEFINED, UNDEFINED, "unchecked", "the source is undefined"),
        (TWINS, TWINS, "unchecked", "another function has the same name"),
        ('"my.kernel"() ({}) : () -> ()\n', "module {}\n", "unchecked", "the op 'my.kernel' is not supported"),
        ("%0 = arith.constant 1 : i32\n", "module {}\n", "unchecked", "ops outside any function"),
        ("func.func private @g(i32)\n", "module {}\n", "skipped", "a declaration"),
        (function("g", visibility="private"), "module {}\n", "skipped", "private and never called"),
        (EXPECTS_ERROR, "", "skipped", "it expects an error"),
    ],
)
def test_what_cannot_be_checked_is_named(diff, before, after, verdict, message):
    report = diff(function("f") + SPLIT + before, function("f") + SPLIT + after)
    assert report["verdict"] == ("identical" if verdict == "skipped" else "unchecked")
    assert report["steps"][1]["verdict"] == verdict
    assert message in report["steps"][1]["message"]


def test_a_private_function_is_judged_by_its_callers(diff):
    def module(op):
        return function("helper", op, "private") + caller("g", "helper") + function("f")

    report = diff(module("arith.addi"), module("arith.muli"))
    assert verdicts(report) == [("@helper", "skipped"), ("@g", "differs"), ("@f", "identical")]


@pytest.mark.parametrize("before", [function("f"), function("f") + SPLIT + function("g")])
def test_an_empty_pipe_is_an_error(diff, before):
    report = diff(before, "\n")
    assert (report["verdict"], report["message"]) == ("error", "it is empty; did the tool that writes it fail?")


def test_an_output_that_stops_short_is_an_error(diff):
    parts = [function(name) for name in "fgh"]
    assert "it has 2 parts" in diff(SPLIT.join(parts), SPLIT.join(parts[:2]))["message"]


@pytest.mark.parametrize(("op", "code"), [("arith.addi", 0), ("arith.muli", 1), ("my.op", 3)])
def test_allow_unchecked_needs_one_clean_check(tmp_path, op, code):
    before = write(tmp_path / "t.mlir", function("f") + function("g", "my.op"))
    command = ["tilecheck", "diff", before, "-", "--allow-unchecked"]
    done = subprocess.run(command, input=function("f", op), capture_output=True, text=True, check=False)
    assert done.returncode == code
    assert "@g (line 5)" in done.stdout


def test_with_mlir_opt(tmp_path):
    script = "module attributes {transform.with_named_sequence} {\n"
    script += "  transform.named_sequence @main(%root: !transform.any_op {transform.readonly}) {\n"
    script += "    transform.yield\n  }\n}\n"
    parts = [function("f", "arith.subi") + script, EXPECTS_ERROR, function("f", "arith.xori")]
    test = write(tmp_path / "t.mlir", SPLIT.join(parts))
    output = subprocess.check_output(["mlir-opt", test, "--split-input-file", "--verify-diagnostics", "--canonicalize"])
    report = tilecheck("diff", test, "-", stdin=output)
    assert verdicts(report) == [("@f", "identical"), ("the part from line 10", "skipped"), ("@f", "identical")]


def test_a_function_is_checked_with_all_that_it_needs_and_keeps_its_lines(diff):
    aliases = "!unused = f32\n!inner = i32\n!word = !inner\n!last = f16\n"
    callee = function('"a b"', visibility="private", type="!word")
    before = aliases + function("first") + callee + function("between") + caller("main", '"a b"') + function("end")
    after = before.replace(callee, callee.replace("addi %x, %x", "addi %x, %x overflow<nsw>"))
    steps = {step["pass"].split(" (")[0]: step for step in diff(before, after)["steps"]}
    assert [steps[name]["verdict"] for name in ("@first", "@between", "@end")] == ["identical"] * 3
    assert steps["@main"]["verdict"] == "undefined" and "<stdin>:10:" in steps["@main"]["message"]


def test_a_function_is_checked_beside_those_that_write_its_globals(diff):
    get_global = "%g = memref.get_global @scale : memref<i32>"
    before = f"""memref.global "private" @scale : memref<i32> = dense<1>
    func.func @set(%x: i32) {{ {get_global}\n memref.store %x, %g[] : memref<i32>\n return }}
    func.func @get() -> i32 {{ {get_global}\n %v = memref.load %g[] : memref<i32>\n return %v : i32 }}"""
    after = before.replace("memref.load %g[] : memref<i32>", "arith.constant 1 : i32")
    assert verdicts(diff(before, after))[1] == ("@get", "differs")
