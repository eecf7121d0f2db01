"""A structured op that looks elements up runs on many points at once, and still checks each."""

import json
import subprocess

import numpy as np
import pytest

from interpreter.tests.interpret import interpret

EMBEDDING = """
func.func @main(%tokens: tensor<50xi64>, %table: tensor<ROWSx400xf32>) -> tensor<50x400xf32> {
  %empty = tensor.empty() : tensor<50x400xf32>
  %banned = arith.constant 3 : i64
  %found = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                           iterator_types = ["parallel", "parallel"]}
      ins(%tokens : tensor<50xi64>) outs(%empty : tensor<50x400xf32>) {
  ^bb0(%token: i64, %unused: f32):
    %is_allowed = arith.cmpi ne, %token, %banned : i64
    cf.assert %is_allowed, "the token is banned"
    %row = arith.index_cast %token : i64 to index
    %column = linalg.index 1 : index
    %element = tensor.extract %table[%row, %column] : tensor<ROWSx400xf32>
    linalg.yield %element : f32
  } -> tensor<50x400xf32>
  return %found : tensor<50x400xf32>
}
"""


def inputs(rows):
    random = np.random.default_rng(0)
    return random.integers(4, rows, 50), random.standard_normal((rows, 400), np.float32)


@pytest.mark.parametrize("rows", [7, 90], ids=["as lanes", "packed"])
def test_each_point_finds_its_element(tmp_path, rows):
    tokens, table = inputs(rows)
    (found,) = interpret(tmp_path, EMBEDDING.replace("ROWS", str(rows)), tokens, table)
    np.testing.assert_array_equal(found, table[tokens])


@pytest.mark.parametrize("position", [0, 1, 49])
@pytest.mark.parametrize(("token", "words"), [(3, "is banned"), (90, "index 90 on axis 0"), (-1, "index -1 on axis 0")])
def test_one_bad_token_is_found(tmp_path, position, token, words):
    tokens, table = inputs(90)
    tokens[position] = token
    np.save(tmp_path / "tokens.npy", tokens)
    np.save(tmp_path / "table.npy", table)
    (tmp_path / "program.mlir").write_text(EMBEDDING.replace("ROWS", "90"))
    command = ["tilecheck", "run", "program.mlir", "--arg=tokens.npy", "--arg=table.npy", "--json"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert json.loads(report)["verdict"] == "undefined"
    assert words in report
