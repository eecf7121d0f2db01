"""An op that threads share gives what it gives on one thread, findings included."""

import json
import subprocess

import numpy as np
import pytest

PROGRAM = """
#each = affine_map<(i, j, k) -> (i, j, k)>
#rows = affine_map<(i, j, k) -> (i, j)>
func.func @main(%x: tensor<37x70x9xi32>, %start: tensor<37x70xi32>, %scale: i32) -> tensor<37x70xi32> {
  %sums = linalg.generic {indexing_maps = [#each, #rows], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<37x70x9xi32>) outs(%start : tensor<37x70xi32>) {
  ^bb0(%element: i32, %sum: i32):
    %index = linalg.index 0 : index
    %row = arith.index_cast %index : index to i32
    %term = OP %scale, %element : i32
    %both = arith.addi %term, %row : i32
    %next = arith.addi %sum, %both : i32
    linalg.yield %next : i32
  } -> tensor<37x70xi32>
  return %sums : tensor<37x70xi32>
}
"""


def run(folder, threads):
    words = ["--arg=x.npy", "--arg=start.npy", "--arg=1000", f"--threads={threads}", f"--out=out{threads}"]
    command = ["tilecheck", "run", "program.mlir", *words, "--json"]
    report = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)
    del report["seconds"]
    return report, [file.read_bytes() for file in sorted((folder / f"out{threads}").glob("*.npy"))]


@pytest.mark.parametrize(
    ("op", "last", "verdict"),
    [("arith.divsi", 7, "ok"), ("arith.divsi", 0, "undefined"), ("arith.shli", 40, "undefined")],
    ids=["plain", "finding", "poison"],
)
def test_threads_change_nothing(tmp_path, op, last, verdict):
    random = np.random.default_rng(0)
    x = random.integers(1, 20, (37, 70, 9), np.int32)
    x[30, 5, 8] = x[36, 69, 8] = last
    start = random.integers(0, 99, (37, 70), np.int32)
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "start.npy", start)
    (tmp_path / "program.mlir").write_text(PROGRAM.replace("OP", op))

    alone = run(tmp_path, 1)
    assert alone[0]["verdict"] == verdict
    assert run(tmp_path, 3) == alone
    if last == 7:
        expected = start + (1000 // x + np.arange(37)[:, None, None]).sum(axis=2)
        np.testing.assert_array_equal(np.load(tmp_path / "out3/result0.npy"), expected)
