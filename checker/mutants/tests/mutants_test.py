import json
import subprocess

import numpy as np
import pytest

# Copies the first n of 8 elements. The second constant is there for `cse` to remove.
COPY = """
func.func @copy(%from: !tt.ptr<f32>, %to: !tt.ptr<f32>, %n: index) {
  %zero = arith.constant 0.0 : f32
  %again = arith.constant 0.0 : f32
  %t = tile.load %from strides [1] valid [%n] fill %again : !tt.ptr<f32> -> tensor<8xf32>
  tile.store %t, %to strides [1] valid [%n] : tensor<8xf32>, !tt.ptr<f32>
  return
}
"""


def tilecheck(*arguments):
    return json.loads(subprocess.run(["tilecheck", *arguments, "--json"], capture_output=True, check=False).stdout)


def add_case(suite, n):
    folder = suite / f"copy{n}"
    folder.mkdir()
    (folder / "program.mlir").write_text(COPY)
    np.save(folder / "from.npy", np.arange(1, n + 1, dtype=np.float32))
    np.save(folder / "to.npy", np.zeros(n, np.float32))
    (folder / "case.json").write_text(json.dumps({"args": ["from.npy", "to.npy", n]}))


def test_a_suite_of_whole_tiles_misses_a_dropped_mask_until_it_gets_a_ragged_one(tmp_path):
    suite = tmp_path / "suite"
    suite.mkdir()
    add_case(suite, 8)
    weak = tilecheck("mutants", "--cases", suite, "--passes", "cse", "--out", tmp_path / "survivors")
    assert (weak["faults"]["dropped-mask"]["survived"], weak["faults"]["dropped-store"]["caught"]) == (2, 1)
    assert len(weak["survivors"]) == weak["all"]["survived"] == weak["passes"]["cse"]["survived"]
    for survivor in weak["survivors"]:
        assert survivor["verdict"] == "identical"
        assert tilecheck("diff", survivor["folder"])["verdict"] in ("differs", "undefined")

    add_case(suite, 5)
    strong = tilecheck("mutants", "--cases", suite, "--passes", "cse")
    assert strong["survivors"] == []
    assert strong["all"]["caught"] == weak["all"]["caught"] + weak["all"]["survived"]


def test_a_mutant_that_changes_nothing_is_set_aside(tmp_path):
    (tmp_path / "case.json").write_text('{"args": [3, 4]}')
    (tmp_path / "program.mlir").write_text(
        """func.func @f(%a: i8, %b: i8) -> (i1, i8) {
          %dead = arith.constant 0 : i8
          %same = arith.cmpi eq, %a, %b : i8
          %less = arith.subi %a, %b : i8
          return %same, %less : i1, i8
        }"""
    )
    counts = tilecheck("mutants", "--cases", tmp_path, "--passes", "dce")["all"]
    assert counts == {"caught": 1, "survived": 0, "equivalent": 1, "unproven": 0, "invalid": 0}


def test_every_kind_of_fault_is_planted_and_a_seed_picks_them():
    cases = ["distributed/barrier", "distributed/broadcast", "suites/triton/vec_add", "suites/tensor/matmul_odd"]
    flags = [word for case in cases for word in ("--cases", f"conformance/{case}")]
    first, again, other = (tilecheck("mutants", *flags, "--count", "120", "--seed", seed) for seed in "112")
    assert sum(first["all"].values()) == 120
    assert [fault for fault, counts in first["faults"].items() if counts["caught"] == 0] == []
    assert first == again != other


@pytest.mark.parametrize("passes, verdict", [("licm", "unchecked"), ("no-such-pass", "error")])
def test_there_is_no_score_without_mutants(tmp_path, passes, verdict):
    add_case(tmp_path, 8)
    assert tilecheck("mutants", "--cases", tmp_path, "--passes", passes)["verdict"] == verdict


def test_a_case_that_fails_anyway_catches_nothing(tmp_path):
    add_case(tmp_path, 8)
    add_case(tmp_path, 5)
    (tmp_path / "copy5/case.json").write_text(json.dumps({"args": ["from.npy", "to.npy", 6]}))
    report = tilecheck("mutants", "--cases", tmp_path, "--passes", "cse")
    assert report["left_out"] == [str(tmp_path / "copy5")]
    assert report["faults"]["dropped-mask"]["caught"] == 0
