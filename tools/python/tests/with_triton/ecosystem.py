"""What libraries of kernels ask of PyTorch and Triton. Those named test_wrong must fail."""

import kernels
import pytest
import torch
import triton
import triton.language as tl
from kernels import blocks_of
from triton.tools.tensor_descriptor import TensorDescriptor


def total(x, y):
    out = torch.empty_like(x)
    kernels.add[blocks_of(x.numel())](x, y, out, x.numel(), BLOCK=64)
    return out


def ramp(*shape):
    return torch.arange(float(torch.Size(shape).numel()), device="cuda").reshape(shape)


@triton.jit
def corner(descriptor, out):
    tl.store(out + tl.arange(0, 4)[:, None] * 4 + tl.arange(0, 4), descriptor.load([0, 0]))


@triton.jit
def poke(addresses, value):
    tl.store(tl.load(addresses + tl.program_id(0)).to(tl.pointer_type(tl.float32)), value)


@triton.jit
def all_write(out):
    tl.store(out, tl.program_id(0))


def test_streams_events_and_timers():
    start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    with torch.cuda.stream(torch.cuda.Stream()):
        start.record()
        total(ramp(8), ramp(8))
        end.record()
    assert start.elapsed_time(end) > 0
    assert triton.testing.do_bench(lambda: total(ramp(8), ramp(8)), warmup=1, rep=1) > 0


def test_autocast():
    with torch.autocast("cuda"):
        assert torch.is_autocast_enabled("cuda") and (ramp(2, 2) @ ramp(2, 2)).dtype == torch.float16


def test_a_table_of_pointers_is_written_through():
    first, second = ramp(2), ramp(4)
    table = torch.tensor([first.data_ptr(), second[3:].data_ptr()], device="cuda")
    before = table.clone()
    poke[(2,)](table, 9.0)
    assert (first.tolist(), second.tolist()) == ([9, 1], [0, 1, 2, 9]) and torch.equal(table, before)


def test_a_descriptor_that_pads_with_nan():
    out = ramp(4, 4)
    corner[(1,)](TensorDescriptor(ramp(2, 4), [2, 4], [4, 1], [4, 4], padding="nan"), out)
    assert out.isnan().sum() == 8


@pytest.mark.parametrize("name", ["tan", "arctan"])
def test_an_override_takes_the_devices_tensors_alone(name):
    """arctan is composite, so PyTorch would decompose it."""
    with torch.library._scoped_library("aten", "IMPL") as library:
        library.impl(name, lambda x: total(x, x), "CUDA")
        assert getattr(torch, name)(ramp(2)).tolist() == [0, 2]
        assert 0.7 < getattr(torch, name)(ramp(2).cpu())[1] < 1.6


def test_wrong_override_that_is_never_reached():
    with torch.library._scoped_library("aten", "IMPL") as library:
        library.impl("tan", lambda x: total(x, x), "CUDA")
        assert torch.cos(ramp(1)) == 1


def test_torch_compile_forward_and_backward():
    def normalised(x):
        return (x / x.square().sum(-1, keepdim=True).sqrt()).sin()

    x, y = (ramp(4, 8).add(1).requires_grad_() for _ in range(2))
    torch.compile(normalised)(x).sum().backward()
    normalised(y).sum().backward()
    torch.testing.assert_close(x.grad, y.grad)


def test_torch_compile_of_an_autograd_function():
    @torch.compile
    class Double(torch.autograd.Function):
        @staticmethod
        def forward(context, x):
            total = torch.empty_like(x)
            kernels.add[(1,)](x, x, total, 8, BLOCK=64)
            return total

    torch.testing.assert_close(Double.apply(ramp(8)), 2 * ramp(8))


def test_a_gap_is_warned_of():
    with pytest.warns(UserWarning, match="of x, which lies in a gap"):
        kernels.add[(1,)](ramp(4, 4)[:, :2], ramp(8), ramp(8), 8, BLOCK=64)


@pytest.mark.tilecheck_accept("race")
def test_accepted_finding():
    all_write[(2,)](torch.zeros(1, dtype=torch.int32, device="cuda"))


@pytest.mark.tilecheck_accept("division")
def test_wrong_to_accept_another_finding():
    test_accepted_finding()
