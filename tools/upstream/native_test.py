import json
import shutil
from pathlib import Path

import native
import numpy as np
import pytest

PROGRAM = """
func.func @f(%buffer: memref<?xi8>, %lanes: vector<2xf32>, %tensor: tensor<2x?xi1>, %scale: i8)
    -> (vector<2xf32>, tensor<2x?xi1>, index) {
  %one = arith.constant 1 : index
  %old = memref.load %buffer[%one] : memref<?xi8>
  %new = arith.muli %old, %scale : i8
  memref.store %new, %buffer[%one] : memref<?xi8>
  %squares = arith.mulf %lanes, %lanes : vector<2xf32>
  %true = arith.constant true
  %marked = tensor.insert %true into %tensor[%one, %one] : tensor<2x?xi1>
  return %squares, %marked, %one : vector<2xf32>, tensor<2x?xi1>, index
}
"""


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("%old, %scale", "%scale, %old", "not shown: both native runs are right"),
        ("muli", "addi", "confirmed: after the pass arg0[1] is 2, not 241"),
        ("mulf", "addf", "confirmed: after the pass result0[1] is 6.0, not 9.0"),
        ("constant true", "constant false", "confirmed: after the pass result1[4] is 0, not 1"),
        ("muli", "nonsense", "cannot run: error: custom op"),
    ],
)
def test_only_a_changed_output_is_confirmed(tmp_path, old, new, line):
    np.save(tmp_path / "buffer.npy", np.array([4, 5], np.int8))
    np.save(tmp_path / "lanes.npy", np.array([2, 3], np.float32))
    np.save(tmp_path / "tensor.npy", np.zeros((2, 3), bool))
    (tmp_path / "case.json").write_text(
        json.dumps({"entry": "f", "args": ["buffer.npy", "lanes.npy", "tensor.npy", -3]})
    )
    (tmp_path / "program.mlir").write_text(PROGRAM)
    (tmp_path / "after.mlir").write_text(PROGRAM.replace(old, new))
    release = native.Release(Path(shutil.which("mlir-opt")).resolve().parents[1])
    assert native.confirm([release], tmp_path).startswith(line)
