"""Loads through tiles of regular addresses, held against NumPy's indexing."""

import itertools
import json
import subprocess

import numpy as np
import pytest

SIZE = 200
KERNEL = """
tt.func @main(%x: !tt.ptr<f32>, %y: !tt.ptr<f32>, %first: i32, %down: i32, %across: i32, %limit: i32) {
  %line = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %column = tt.expand_dims %line {axis = 1 : i32} : tensor<8xi32> -> tensor<8x1xi32>
  %row = tt.expand_dims %line {axis = 0 : i32} : tensor<8xi32> -> tensor<1x8xi32>
  %i = tt.broadcast %column : tensor<8x1xi32> -> TILE
  %j = tt.broadcast %row : tensor<1x8xi32> -> TILE
  %firsts = tt.splat %first : i32 -> TILE
  %downs = tt.splat %down : i32 -> TILE
  %acrosses = tt.splat %across : i32 -> TILE
  %limits = tt.splat %limit : i32 -> TILE
  %0 = arith.muli %i, %downs : TILE
  %1 = arith.muli %acrosses, %j : TILE
  %2 = arith.addi %0, %1 : TILE
  %offsets = arith.addi %2, %firsts : TILE
  %mask = arith.cmpi slt, %j, %limits : TILE
  %xs = tt.splat %x : !tt.ptr<f32> -> POINTERS
  %from = tt.addptr %xs, %offsets : POINTERS, TILE
  %other = arith.constant dense<-1.0> : tensor<8x8xf32>
  %values = tt.load %from, %mask, %other : POINTERS
  %eights = arith.constant dense<8> : TILE
  %3 = arith.muli %i, %eights : TILE
  %places = arith.addi %3, %j : TILE
  %ys = tt.splat %y : !tt.ptr<f32> -> POINTERS
  %to = tt.addptr %ys, %places : POINTERS, TILE
  tt.store %to, %values : POINTERS
  tt.return
}
""".replace("TILE", "tensor<8x8xi32>").replace("POINTERS", "tensor<8x8x!tt.ptr<f32>>")


@pytest.mark.parametrize("limit", [0, 5, 8])
@pytest.mark.parametrize("first", [0, 80, SIZE - 8 * 8 + 1])
def test_a_tile_is_loaded_or_its_first_bad_lane_is_named(tmp_path, first, limit):
    (tmp_path / "program.mlir").write_text(KERNEL)
    np.save(tmp_path / "x.npy", np.arange(SIZE, dtype=np.float32))
    np.save(tmp_path / "y.npy", np.zeros((8, 8), np.float32))
    rows, columns = np.indices((8, 8))
    for down, across in itertools.product([-10, 0, 8, 11, 1 << 30], [-1, 0, 1, 2]):
        words = [f"--arg={value}" for value in ("x.npy", "y.npy", first, down, across, limit)]
        command = ["tilecheck", "run", "program.mlir", *words, "--out", "out", "--json"]
        report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout)
        offsets = (first + rows * down + columns * across).astype(np.int32)
        is_on = columns < limit
        outside = offsets[is_on & ((offsets < 0) | (offsets >= SIZE))]
        if outside.size > 0:
            assert f"reads element {outside[0]} of arg0" in report["message"]
        else:
            np.testing.assert_array_equal(np.load(tmp_path / "out/arg1.npy"), np.where(is_on, offsets, -1))
