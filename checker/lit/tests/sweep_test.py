"""`tilecheck lit`: which part of a RUN line it runs, and how it sums up."""

import os

import pytest

from checker.logs.tests.checking import tilecheck, write

ADD = "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n"
TOOLS = {
    "right-opt": 'cat "${1:--}"',
    "wrong-opt": 'sed s/addi/muli/ "$1"',
    "crash-opt": "kill -SEGV $$",
    "slow-opt": "sleep 30",
    "compiler": 'cat "$1"',
}


@pytest.fixture(autouse=True)
def folder_with_tools(tmp_path, monkeypatch):
    for name, script in TOOLS.items():
        write(tmp_path / name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    (tmp_path / "test/inner").mkdir(parents=True)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("lines", "command"),
    [
        ("RUN: right-opt %s | FileCheck %s", "right-opt test/t.mlir"),
        ("RUN: right-opt %s|right-opt|FileCheck %s", "right-opt test/t.mlir | right-opt"),
        ("RUN: right-opt %s \\\n// RUN:   --a 2>&1 \\\r\n// RUN: | FileCheck %s", "right-opt test/t.mlir --a"),
        ("RUN: right-opt < %s 2> %t.err | right-opt", "right-opt test/t.mlir | right-opt"),
        ("RUN: right-opt %s > %t && FileCheck %s < %t", "right-opt test/t.mlir"),
        ("RUN: right-opt %s -o %t --a; right-opt %t", "right-opt test/t.mlir --a"),
        ("RUN: right-opt %s -o - | right-opt -o=/dev/null | right-opt", "right-opt test/t.mlir | right-opt"),
        ('RUN: right-opt %s --p=a(b{c="1 | 2"})', "right-opt test/t.mlir '--p=a(b{c=1 | 2})'"),
        ("RUN: right-opt %s %S/x 5%% '$(false)'", "right-opt test/t.mlir test/x '5%' '$(false)'"),
        (
            "DEFINE: %{o} = -a\n// DEFINE: %{c} = right-opt %s %{o}\n// REDEFINE: %{o} = -b\n// RUN: %{c}",
            "right-opt test/t.mlir -b",
        ),
        ("DEFINE: %{loop} = %{loop}%{loop}\n// RUN: %{loop}", None),
        ("RUN: not right-opt %s", None),
        ("RUN: right-opt --help | right-opt %s", None),
        ("RUN: compiler %s", None),
        ("RUN:", None),
    ],
)
def test_commands(tmp_path, lines, command):
    write(tmp_path / "test/t.mlir", f"// {lines}\n{ADD}")
    report = tilecheck("lit", "test")
    assert [line.get("command") for line in report["lines"]] == [command]
    assert report["verdict"] == ("identical" if command else "unchecked")


def test_totals(tmp_path):
    odd = "".join(ADD.replace("@f", name).replace("arith.addi", "my.op") for name in ["@g", "@h"])
    failing = "".join(f"// RUN: {tool}-opt %s\n" for tool in ["wrong", "crash", "slow", "absent"])
    write(tmp_path / "test/a.mlir", f"// RUN: right-opt %s\n// RUN: right-opt %s | FileCheck %s\n{ADD}{odd}")
    write(tmp_path / "test/it's b.mlir", f"// RUN: compiler %s\n// RUN: right-opt %s\n{ADD}")
    write(tmp_path / "test/inner/c.mlir", failing + ADD)
    write(tmp_path / "test/no_run_line.mlir", ADD)
    report = tilecheck("lit", "test/", "--tool", "compiler", "--timeout", 3)
    assert [report[key] for key in ["verdict", "checked", "failed", "unchecked", "skipped"]] == ["differs", 3, 1, 5, 1]
    assert [(cause["cause"], cause["count"]) for cause in report["causes"]] == [
        ("my.op", 2),
        ("the tool crashed", 1),
        ("the tool is not on the PATH", 1),
        ("the tool ran out of time", 1),
    ]
    failed = [(line["file"], line["line"]) for line in report["lines"] if line["verdict"] == "differs"]
    assert failed == [("test/inner/c.mlir", 1)]


def test_step_limit(tmp_path):
    write(
        tmp_path / "test/t.mlir",
        "// RUN: right-opt %s\nfunc.func @f(%x: f32) {\naffine.for %i = 0 to 9000 {}\nreturn\n}",
    )
    assert tilecheck("lit", "test")["checked"] == 1
    assert tilecheck("lit", "test", "--step-limit", 100)["causes"] == [{"cause": "the step limit", "count": 1}]


@pytest.mark.parametrize(("path", "message"), [("test", "has a RUN line"), ("absent", "no such file")])
def test_nothing_to_sweep_is_an_error(path, message):
    assert message in tilecheck("lit", path)["message"]
