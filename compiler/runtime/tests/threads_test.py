"""A tensor program's parallel loops give NumPy's results on any number of threads."""

import subprocess

import numpy as np
import pytest

# The loop makes each kernel run again, when the runtime knows how long it takes.
PROGRAM = """
!square = tensor<?x?xi32>
func.func @main(%a: !square, %start: !square) -> !square {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %result = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %start) -> !square {
    %product = linalg.matmul ins(%a, %x : !square, !square) outs(%a : !square) -> !square
    %next = arith.xori %product, %x : !square
    scf.yield %next : !square
  }
  return %result : !square
}
"""


@pytest.mark.parametrize(("size", "threads"), [(0, 4), (65, 2), (203, 1), (203, 3), (203, 40)])
def test_the_thread_count_changes_no_result(tmp_path, size, threads):
    a, expected = np.random.default_rng(0).integers(-1000, 1000, (2, size, size), "i4")
    (tmp_path / "program.mlir").write_text(PROGRAM)
    np.save(tmp_path / "a.npy", a)
    np.save(tmp_path / "start.npy", expected)
    command = ["tilecheck", "run", "program.mlir", "--on", "cpu", "--threads", str(threads), "--out", "out"]
    subprocess.run([*command, "--arg", "a.npy", "--arg", "start.npy"], cwd=tmp_path, check=True)
    for _ in range(3):
        expected = (a @ expected + a) ^ expected
    np.testing.assert_array_equal(np.load(tmp_path / "out/result0.npy"), expected)
