"""Finding LLVM, and what keeps it from running without end."""

import json
import os
import subprocess

import numpy as np
import pytest

# Whether any entry of each row is negative. The answers are stored as one vector of bytes.
ANY_NEGATIVE = """func.func @f(%x: !tt.ptr<i32>, %answers: !tt.ptr<i8>) {
  %zeros = arith.constant dense<0> : tensor<ROWSx16xi32>
  %values = tile.load %x strides [16, 1] : !tt.ptr<i32> -> tensor<ROWSx16xi32>
  %is_negative = arith.cmpi slt, %values, %zeros : tensor<ROWSx16xi32>
  %any = "tt.reduce"(%is_negative) <{axis = 1 : i32}> ({
  ^bb0(%a: i1, %b: i1):
    %either = arith.ori %a, %b : i1
    tt.reduce.return %either : i1
  }) : (tensor<ROWSx16xi1>) -> tensor<ROWSxi1>
  %bytes = arith.extui %any : tensor<ROWSxi1> to tensor<ROWSxi8>
  tile.store %bytes, %answers strides [1] : tensor<ROWSxi8>, !tt.ptr<i8>
  return
}"""


def tilecheck(*words, text, **variables):
    command = ["tilecheck", *map(str, words)]
    return subprocess.run(command, input=text, env=os.environ | variables, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("rows", [3, 5, 7, 13])
def test_lanes_come_in_powers_of_two(rows, tmp_path):
    program = ANY_NEGATIVE.replace("ROWS", str(rows))
    assert f"<{rows} x i8>" not in tilecheck("opt", "-", "--passes", "default", "--emit", "llvm", text=program).stdout
    x = np.random.default_rng(rows).integers(-1, 20, (rows, 16), dtype="i4")
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "answers.npy", np.full(rows, 9, "i1"))
    arguments = ["--arg", tmp_path / "x.npy", "--arg", tmp_path / "answers.npy", "--out", tmp_path]
    done = tilecheck("run", "-", "--on", "cpu", *arguments, text=program)
    assert done.returncode == 0, done.stderr
    assert np.load(tmp_path / "arg1.npy").tolist() == (x < 0).any(1).tolist()


def test_the_time_limit_covers_compiling():
    # LLVM takes minutes over this.
    count = 20000
    chain = "".join(f"%v{i + 1} = math.erf %v{i} : f32\n" for i in range(count))
    program = f"func.func @f(%v0: f32) -> f32 {{\n{chain}return %v{count} : f32\n}}"
    done = tilecheck("run", "-", "--on", "cpu", "--arg", 1, "--timeout", 1, text=program)
    assert (done.returncode, "LLVM ran for over 1 seconds" in done.stderr) == (3, True)


def test_a_variable_names_the_llvm_to_use(tmp_path):
    def version(library):
        return json.loads(tilecheck("--version", "--json", text="", TILECHECK_LLVM=library).stdout)["llvm"]

    assert version(f"{os.environ['TILECHECK_TOOLCHAIN']}/lib/libLLVM.so.21.1").startswith("21.")
    assert version(str(tmp_path / "absent.so")) is None
    done = tilecheck("run", "-", "--on", "cpu", text="func.func @f() {\nreturn\n}", TILECHECK_LLVM="libm.so.6")
    assert (done.returncode, "needs LLVM 18 or later" in done.stderr) == (3, True)
