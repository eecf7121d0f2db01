import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from conformance.regressions.replay import check_case

PLUGIN = ["--plugin", Path("checker/reduce/tests/faulty.so").absolute()]
PROGRAM = """
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @main(%m: memref<24xi32>, %a: i32, %b: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c24 = arith.constant 24 : index
  %sum = scf.for %i = %c0 to %c24 step %c1 iter_args(%s = %a) -> (i32) {
    %v = memref.load %m[%i] : memref<24xi32>
    %w = func.call @twice(%v) : (i32) -> i32
    %d = arith.subi %w, %b : i32
    memref.store %d, %m[%i] : memref<24xi32>
    %t = arith.addi %s, %v : i32
    scf.yield %t : i32
  }
  %p = arith.muli %a, %b : i32
  return %sum, %p : i32, i32
}
"""


def tilecheck(*arguments, cwd=None):
    done = subprocess.run(["tilecheck", *arguments, "--json"], capture_output=True, text=True, check=False, cwd=cwd)
    return json.loads(done.stdout)


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "program.mlir"
    path.write_text(PROGRAM)
    return path


@pytest.fixture
def reduce(tmp_path):
    def run(*arguments):
        report = tilecheck("reduce", *arguments, "--out", tmp_path / "out")
        assert report["verdict"] == "ok", report
        files = {file.name: file for file in (tmp_path / "out").iterdir()}
        return report | {
            "text": files["program.mlir"].read_text(),
            "case": json.loads(files["case.json"].read_text()),
            "files": files,
        }

    return run


def test_program_inputs_and_passes_shrink(reduce, program):
    small = reduce(program, *PLUGIN, "--passes", "cse,licm,faulty{op=arith.subi},canonicalize")
    assert (small["kind"], small["pass"], small["passes"]) == ("wrong", "faulty", "faulty")
    assert "arith.subi" in small["text"]
    assert small["ops"] <= 5
    assert "24" not in small["text"]
    numbers = [np.load(small["files"][x]) if isinstance(x, str) else x for x in small["case"]["args"]]
    assert sum(np.abs(number).sum() for number in numbers) == 1
    report = small["files"]["report.md"].read_text()
    assert report.startswith("# `faulty` changes what a program computes")
    assert "tilecheck diff . --passes faulty --plugin /" in report


@pytest.mark.parametrize("fault, kind", [("swap", "wrong"), ("crash", "crash"), ("cycle", "invalid")])
def test_the_case_is_a_regression_test_that_fails_until_the_pass_is_fixed(reduce, program, tmp_path, fault, kind):
    small = reduce(program, *PLUGIN, "--passes", f"inline,faulty{{fault={fault}}},dce")
    assert (small["kind"], small["pass"]) == (kind, "faulty")
    assert small["ops"] <= 5
    with pytest.raises(AssertionError, match="--passes"):
        check_case(tmp_path / "out", *PLUGIN)
    small["files"]["case.json"].write_text(json.dumps(small["case"] | {"passes": "faulty{fault=none}"}))
    check_case(tmp_path / "out", *PLUGIN)


def test_the_symptom_stays_the_same(reduce, tmp_path):
    path = tmp_path / "division.mlir"
    path.write_text("func.func @f(%a: i32, %b: i32) -> i32 {\n %q = arith.divui %a, %b : i32\n return %q : i32\n}")
    small = reduce(path, *PLUGIN, "--passes", "faulty{op=arith.divui}", "--arg", "70", "--arg", "9")
    # A dividend of 0 is smaller, but turns the wrong result into a division by zero.
    assert small["symptom"] == "differs"
    assert 0 not in small["case"]["args"]


def test_a_kernel_loses_its_grid_and_its_tiles(reduce):
    small = reduce("conformance/suites/triton/softmax", *PLUGIN, "--passes", "cse,faulty{op=arith.divf}")
    assert small["case"]["grid"] == [1, 1, 1]
    assert small["ops"] <= 10
    assert all(np.load(file).size <= 2 for name, file in small["files"].items() if name.endswith(".npy"))


def test_listed_constants_shrink_with_their_types(reduce, tmp_path):
    path = tmp_path / "table.mlir"
    path.write_text(
        """memref.global constant @table : memref<6xi32> = dense<[1, 9, 3, 4, 5, 7]>
        func.func @f(%to: memref<6xi32>) {
          %from = memref.get_global @table : memref<6xi32>
          memref.copy %from, %to : memref<6xi32> to memref<6xi32>
          return
        }"""
    )
    assert "memref<2xi32> = dense<[1, 9]>" in reduce(path, "--with", r"sed 's/1, 9/1, 8/'")["text"]


def test_a_race_needs_two_ranks(reduce):
    small = reduce("conformance/distributed/barrier", *PLUGIN, "--passes", "faulty{op=dist.barrier fault=erase}")
    assert (small["symptom"], small["case"]["ranks"]) == ("race", 2)
    assert small["ops"] < small["ops_before"]


def test_a_pass_that_needs_others_is_given_their_output(reduce):
    passes = "generalize-linalg,cse,faulty{op=linalg.generic fault=crash}"
    crash = reduce("conformance/suites/tensor/matmul_odd", *PLUGIN, "--passes", passes)
    assert crash["passes"].startswith("generalize-linalg,faulty")
    shutil.rmtree(crash["folder"])
    passes = "generalize-linalg,bufferize,linalg-to-loops,faulty{op=memref.store fault=erase}"
    wrong = reduce("conformance/suites/tensor/matmul_odd", *PLUGIN, "--passes", passes)
    assert wrong["passes"].startswith("faulty")
    assert "memref.store" in wrong["text"]


@pytest.mark.parametrize(
    "passes, left",
    [
        ("--cse '--canonicalize=top-down=true' --affine-loop-tile=tile-size=3 --cse", "--affine-loop-tile=tile-size=3"),
        (
            "--pass-pipeline='builtin.module(cse,func.func(cse,affine-loop-tile{separate=false tile-size=3}),sccp)'",
            "--pass-pipeline='builtin.module(func.func(affine-loop-tile{tile-size=3}))'",
        ),
    ],
)
def test_a_real_miscompilation_of_mlir_opt(reduce, tmp_path, passes, left):
    small = reduce("conformance/logs/wrong/antidiagonal_sums", "--with", f"mlir-opt {passes}")
    assert (small["pass"], small["with"]) == ("affine-loop-tile", f"mlir-opt {left}")
    assert small["ops"] < small["ops_before"]
    check_case(tmp_path / "out")


def test_a_command_that_crashes(reduce, program):
    small = reduce(program, "--with", "if grep -q arith.muli; then kill -SEGV $$; fi")
    assert (small["kind"], small["ops"]) == ("crash", 3)
    assert "after.mlir" not in small["files"]


def test_a_command_that_cannot_read_our_spelling_loses_lines(reduce, program, tmp_path):
    script = tmp_path / "old.sh"
    script.write_text('text=$(cat); case $text in *func.return*) exit 1;; esac; echo "$text" | sed s/muli/addi/')
    small = reduce(program, "--with", f"sh {script}")
    assert "memref.store" not in small["text"]
    assert "%p = arith.muli %a, %b" in small["text"]


def test_a_reduced_case_recalls_its_passes_and_time_may_run_out(reduce, program, tmp_path):
    first = reduce(program, *PLUGIN, "--passes", "faulty", "--seconds", "0.000001")
    assert (first["finished"], first["ops"]) == (False, first["ops_before"])
    second = tilecheck("reduce", "out", *PLUGIN, cwd=tmp_path)
    assert (second["finished"], second["ops"], second["folder"]) == (True, 3, "reduced")


@pytest.mark.parametrize(
    "flags, message",
    [
        (["--passes", "cse"], "nothing to reduce: the verdict is identical"),
        (["--passes", "no-such-pass"], "no-such-pass"),
        (["--with", "false"], "refused"),
        (["--with", "cat", "--passes", "cse"], "--passes"),
        (["--passes", "cse", "--entry", "absent"], "there is no function 'absent'"),
    ],
)
def test_what_cannot_be_reduced_leaves_nothing_behind(program, tmp_path, flags, message):
    report = tilecheck("reduce", program, *flags, "--out", tmp_path / "out")
    assert report["verdict"] == "error"
    assert message in report["message"]
    assert list(tmp_path.iterdir()) == [program]


def test_no_folder_is_overwritten(program, tmp_path):
    assert "new or empty" in tilecheck("reduce", program, "--with", "sed s/muli/addi/", "--out", tmp_path)["message"]
    assert program.read_text() == PROGRAM


def test_the_reports_command_shows_the_fault_of_a_plain_filter(reduce, program):
    small = reduce(program, "--with", "sed s/arith.subi/arith.addi/")
    command = small["files"]["report.md"].read_text().partition("in the folder of this report:\n\n")[2].splitlines()[0]
    done = subprocess.run(command, shell=True, cwd=small["folder"], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "differs" in done.stdout


def test_a_command_that_a_case_records_is_not_run(program, tmp_path):
    (tmp_path / "case.json").write_text(json.dumps({"with": "touch ran; cat"}))
    report = tilecheck("reduce", program.parent, cwd=tmp_path)
    assert report["message"].endswith("add --with 'touch ran; cat'")
    assert not (tmp_path / "ran").exists()
