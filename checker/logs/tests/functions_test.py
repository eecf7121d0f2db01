"""Which functions of a function-scope log are checked, with and without the program."""

import pytest
from checking import tilecheck, write

MANY = 40  # More than are checked in one program.


def scaling(name, factor=2, unused=0):
    return f"""func.func {name}(%x: i32) -> i32 {{
  %unused = arith.constant {unused} : i32
  %factor = arith.constant {factor} : i32
  %r = arith.muli %x, %factor : i32
  return %r : i32
}}
"""


def calling(name, callee):
    return f"""func.func {name}(%x: i32) -> i32 {{
  %r = func.call {callee}(%x) : (i32) -> i32
  return %r : i32
}}
"""


def dividing_by_zero(name, unused=0):
    return scaling(name, 0, unused).replace("muli", "divui")


def module(*functions):
    return "module {\n" + "".join(f"  {line}\n" for text in functions for line in text.splitlines()) + "}\n"


def check(dumps, *arguments):
    log = "".join(f"// -----// IR Dump After {name} ({name}) //----- //\n{text}\n" for name, text in dumps)
    return tilecheck("diff", *arguments, "--log", "-", stdin=log.encode())


def many_functions(wrong=None, by_pass=False):
    first = [("first", scaling(f"@f{i}")) for i in range(MANY)]
    second = [("second", scaling(f"@f{i}", 3 if i == wrong else 2, unused=1)) for i in range(MANY)]
    return first + second if by_pass else [dump for pair in zip(first, second, strict=True) for dump in pair]


def test_many_functions_are_all_checked_with_no_program():
    report = check(many_functions())
    assert [step["verdict"] for step in report["steps"]] == ["skipped", "identical"] * MANY


@pytest.mark.parametrize("wrong", [0, MANY - 2])
@pytest.mark.parametrize("by_pass", [False, True])
def test_a_fault_in_one_of_many_functions(wrong, by_pass):
    header = MANY + wrong + 1 if by_pass else 2 * wrong + 2
    assert check(many_functions(wrong, by_pass))["guilty"] == {"pass": "second", "header": header}


def test_one_of_many_functions_has_its_callees():
    dumps = [*many_functions(), ("first", calling("@g", "@f1")), ("second", scaling("@g", 3))]
    assert check(dumps)["guilty"] == {"pass": "second", "header": 2 * MANY + 2}


def test_an_entry_among_many_functions_sees_a_fault_in_its_callee():
    dumps = [*many_functions(), ("first", calling("@g", "@f1"))]
    dumps += [("third", scaling("@f2", 3)), ("third", scaling("@f1", 3))]
    report = check(dumps, "--entry=g", "--arg=5")
    assert report["guilty"] == {"pass": "third", "header": 2 * MANY + 3}
    assert report["steps"][-2]["message"] == "not run, since no checked function reaches @f2"


def test_a_module_after_many_functions_is_held_against_them():
    wrong = module(*(scaling(f"@f{i}", 3 if i == 1 else 2) for i in range(MANY)))
    assert check([*many_functions(), ("whole", wrong)])["guilty"]["pass"] == "whole"


def test_a_private_function_is_broken_before_its_caller_is_dumped():
    dumps = [
        ("first", scaling("@other")),
        ("first", scaling("private @helper")),
        ("second", scaling("private @helper", 3)),
        ("first", calling("@main", "@helper")),
    ]
    assert check(dumps)["guilty"] == {"pass": "second", "header": 3}


def test_a_pass_on_the_module_may_remove_a_private_function():
    dumps = [
        ("first", scaling("private @helper")),
        ("first", calling("@main", "@helper")),
        ("whole", module(scaling("@main"))),
    ]
    assert check(dumps)["steps"][-1]["verdict"] == "identical"


def test_a_private_function_that_is_undefined_on_its_own_is_no_finding():
    dumps = [("first", dividing_by_zero("private @helper")), ("second", dividing_by_zero("private @helper", 1))]
    assert check(dumps)["verdict"] == "unchecked"


def test_a_public_function_that_only_dead_code_calls_is_not_passed_over(tmp_path):
    text = scaling("@main") + dividing_by_zero("@broken") + calling("private @dead", "@broken")
    report = check([("first", scaling("@broken"))], write(tmp_path / "program.mlir", text))
    assert report["verdict"] == "unchecked"


def test_a_name_with_an_escape():
    name = r'@"a\22b"'
    dumps = [("first", scaling("@main")), ("first", scaling(name)), ("second", scaling(name, 3))]
    assert check(dumps)["guilty"] == {"pass": "second", "header": 3}
