"""tilecheck.torch, with real PyTorch and torch-mlir."""

import pytest
import tilecheck
import torch
from torch import nn

WRONG_COMPILER = """
echo '// -----// IR Dump After Wrong (wrong) //----- //' >&2
for word; do case $word in *.mlir) sed s/tosa.sub/tosa.add/ "$word" >&2; esac; done
printf '\\n\\n' >&2
"""


@pytest.fixture
def model():
    torch.manual_seed(0)
    return nn.Sequential(nn.Linear(8, 16), nn.LayerNorm(16), nn.ReLU(), nn.Linear(16, 3)).eval()


@pytest.mark.parametrize("form", ["linalg", "tosa"])
def test_the_outputs_are_those_of_pytorch(model, form):
    x = torch.randn(8, 2).T
    result = tilecheck.torch.check(model, x, form=form)
    assert result.verdict in ("identical", "rounding") and result.steps
    torch.testing.assert_close(result.outputs["result0"], model(x))


def test_an_exported_program_only_runs(model):
    x = torch.randn(2, 8)
    assert tilecheck.torch.check(torch.export.export(model, (x,)), x, diff_passes=False).verdict == "ok"


def test_an_index_out_of_range_is_found():
    with pytest.raises(tilecheck.Finding, match="out-of-bounds"):
        tilecheck.torch.check(nn.Embedding(4, 2), torch.tensor([1, 4]), form="tosa", diff_passes=False)


def test_a_wrong_compiler_is_found(model, tmp_path):
    script = tmp_path / "compiler.sh"
    script.write_text(WRONG_COMPILER)
    with pytest.raises(tilecheck.Finding) as raised:
        tilecheck.torch.check(model, torch.randn(2, 8), form="tosa", compiler=f"sh {script}")
    assert raised.value.result.verdict == "differs"


def test_a_saved_case_replays(model, tmp_path):
    tilecheck.torch.save(tmp_path / "case", model, torch.randn(2, 8))
    assert tilecheck.run(tmp_path / "case").outputs["result0"].shape == (2, 3)


def test_misuse_is_refused(model):
    with pytest.raises(tilecheck.Error, match="arg0 must be a tensor"):
        tilecheck.torch.check(model, 1.5)
    with pytest.raises(tilecheck.Error, match="there is no form 'onnx'"):
        tilecheck.torch.check(model, torch.randn(2, 8), form="onnx")
