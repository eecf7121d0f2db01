import gzip
import io
import json
import shutil
from pathlib import Path

import numpy as np

GOLDEN_TEST = """
import os, numpy as np, pytest

NEGATE = "func.func @f(%a: T) -> T { %b = arith.negf %a : T  return %b : T }".replace("T", "tensor<2xf32>")

@pytest.mark.parametrize("name", ["../a", ".._a"])
def test_negate(tilecheck_golden, name):
    tilecheck_golden(NEGATE, np.array([len(name), float(os.environ["SECOND"])], np.float32))
    tilecheck_golden("softmax")
"""


def add_case(source, folder, **changes):
    shutil.copytree(source, folder, copy_function=shutil.copyfile)
    description = json.loads((folder / "case.json").read_text()) | changes
    (folder / "case.json").write_text(json.dumps(description))


def outcomes(ended):
    lines = (line.split() for line in ended.stdout.splitlines() if line.startswith(("PASSED ", "FAILED ", "ERROR ")))
    return {words[1].replace("/case.json", ""): words[0] for words in lines}


def test_an_unrelated_project_loads_only_the_hooks(installed, tmp_path):
    (tmp_path / "case.json").write_text("not ours")
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    loaded = {name for name in sys.modules if name.startswith(('tilecheck', 'numpy'))}\n"
        "    assert loaded == {'tilecheck', 'tilecheck._pytest', 'tilecheck._pytest.plugin'}\n"
    )
    ended = installed.run("pytest", "-q", "-rA", cwd=tmp_path)
    assert outcomes(ended) == {"test_other.py::test_modules": "PASSED"}
    assert "tilecheck" not in ended.stdout


def test_case_folders(installed, tmp_path):
    undefined = Path("conformance/suites/undefined/scale_without_mask")
    add_case("conformance/logs/wrong/sum_of_range", tmp_path / "miscompiled")
    add_case(undefined, tmp_path / "undefined")
    add_case(undefined, tmp_path / "other_kind", undefined="race")
    scores = np.load("examples/softmax/scores.npy").astype(np.float64)
    weights = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
    for name, expected in [("right", weights), ("wrong", weights * 1.01)]:
        expect = {"arg1": {"file": "expected.npy", "type": "f32", "rtol": 1e-5, "atol": 0}}
        add_case("examples/softmax", tmp_path / name, expect=expect, interpreter_only=name == "wrong")
        np.save(tmp_path / name / "expected.npy", expected.astype(np.float32))
    add_case("examples/softmax", tmp_path / "unsupported")
    (tmp_path / "unsupported/after.mlir").write_text(
        (tmp_path / "unsupported/program.mlir").read_text().replace("tt.return", '"other.op"() : () -> ()\ntt.return')
    )
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/program.mlir").touch()
    (tmp_path / "broken/case.json").write_text("{")

    ended = installed.run("pytest", "-rA", "--continue-on-collection-errors", cwd=tmp_path)
    assert outcomes(ended) == {
        "broken": "ERROR",
        "miscompiled::run": "PASSED",
        "miscompiled::passes.log": "FAILED",
        "other_kind::run": "FAILED",
        "right::run": "PASSED",
        "right::diff": "PASSED",
        "undefined::run": "PASSED",
        "unsupported::run": "PASSED",
        "unsupported::after.mlir": "FAILED",
        "wrong::run": "FAILED",
    }
    assert "   2  scf-for-loop-peeling                    differs" in ended.stdout
    assert "200 of 200 elements are wrong" in ended.stdout


def test_the_projects_own_compiler_is_checked(installed, tmp_path):
    add_case("conformance/logs/wrong/sum_of_range", tmp_path / "sum")
    (tmp_path / "sum/passes.log").rename(tmp_path / "recorded.log")
    (tmp_path / "pytest.ini").write_text("[pytest]\ntilecheck_compiler = sh -c 'cat recorded.log >&2'\n")
    ended = installed.run("pytest", "-rA", cwd=tmp_path)
    assert outcomes(ended) == {"sum::run": "PASSED", "sum::compiler": "FAILED"}
    assert "scf-for-loop-peeling: differs" in ended.stdout


def test_goldens(installed, tmp_path):
    def pytest(second, *flags):
        return installed.run("pytest", "test_negate.py", *flags, cwd=tmp_path, SECOND=second)

    add_case("examples/softmax", tmp_path / "softmax")
    (tmp_path / "test_negate.py").write_text(GOLDEN_TEST)
    assert "2 failed" in pytest("1").stdout
    assert not (tmp_path / "goldens").exists()

    assert pytest("1", "--tilecheck-update").returncode == 0
    goldens = sorted(tmp_path.glob("goldens/test_negate/*.golden"))
    assert len(goldens) == 4
    first, outcome, record, array = gzip.decompress(goldens[0].read_bytes()).split(b"\n", 3)
    assert (first, outcome, record.split()[0]) == (b"tilecheck golden 1", b"ok", b"result0")
    assert np.load(io.BytesIO(array)).tolist() == [-4, -1]

    assert pytest("1").returncode == 0
    assert "result0[1] is -2, was -1" in pytest("2").stdout


def test_triton_options_are_not_ignored(installed):
    assert "--tilecheck-gpu needs --tilecheck-triton" in installed.run("pytest", "--tilecheck-gpu=sm_80").stdout
    assert "needs Triton 3.6" in installed.run("pytest", "--tilecheck-triton").stdout
