"""PyTorch tensors in `run` and `diff`."""

import pytest
import tilecheck
import torch

ADD = "func.func @f(%a: T, %b: T) -> T { %c = arith.addf %a, %b : T  return %c : T }"


@pytest.mark.parametrize(
    "element, dtype", [("f32", torch.float32), ("bf16", torch.bfloat16), ("f8E4M3FN", torch.float8_e4m3fn)]
)
def test_tensors_in_give_tensors_out(element, dtype):
    program = ADD.replace("T", f"tensor<3x2x{element}>")
    x = torch.arange(8.0, requires_grad=True).to(dtype).reshape(2, 4)[:, 1:].T
    for result in (tilecheck.run(program, x, x.clone()), tilecheck.diff(program, x, x.clone(), after=program)):
        assert result.outputs["result0"].dtype == dtype
        assert result.outputs["result0"].float().tolist() == [[2, 10], [4, 12], [6, 14]]


def test_tensors_that_cannot_be_passed():
    program, x = ADD.replace("T", "tensor<2xf32>"), torch.ones(3)
    with pytest.raises(tilecheck.Error, match="share memory"):
        tilecheck.run(program, x[:2], x.numpy()[1:])
    with pytest.raises(tilecheck.Error, match="on the CPU"):
        tilecheck.run(program, x[:2], torch.ones(2, device="meta"))
