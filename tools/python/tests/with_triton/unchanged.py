"""Tests as they are written for a GPU. They know nothing of tilecheck. Those named test_wrong must fail."""

import contextlib

import kernels
import pytest
import torch
import triton
import triton.language as tl
from kernels import blocks_of

DEVICE = triton.runtime.driver.active.get_active_torch_device()
ONES = torch.ones(100, device="cuda")
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


def add(x, y):
    assert x.is_cuda and y.device == DEVICE and x.device.type == "cuda"
    out = torch.empty_like(x)
    with torch.cuda.device(x.device):
        kernels.add[blocks_of(x.numel())](x, y, out, x.numel(), BLOCK=64)
    return out


class Double(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return add(x, x)

    @staticmethod
    def backward(ctx, gradient):
        return add(gradient.contiguous(), gradient * torch.ones(100, device="cuda"))


@triton.jit
def scale_tile(x, ROWS: tl.constexpr):
    descriptor = tl.make_tensor_descriptor(x, [ROWS, 16], [16, 1], [8, 16])
    descriptor.store([0, 0], descriptor.load([0, 0]) * 2)


def test_ways_to_reach_the_device():
    torch.manual_seed(0)
    torch.cuda.manual_seed_all(0)
    generator = torch.Generator(device="cuda").manual_seed(1)
    assert isinstance(torch.default_generator, torch.Generator)
    with torch.device("cuda"):
        by_default = torch.rand(100).to(0)
    layer = torch.nn.Linear(100, 100).to("cuda")
    made = [torch.randn(100).cuda(), torch.rand(100, device=DEVICE, generator=generator), layer(by_default).detach()]
    for x in made:
        torch.testing.assert_close(add(x, ONES), x + 1)
    torch.cuda.synchronize()


def test_the_gpu_is_the_named_one():
    assert torch.cuda.get_device_capability() == (8, 0)
    assert torch.cuda.get_device_properties("cuda").multi_processor_count == 108
    compiled = kernels.add.warmup(ONES, ONES, ONES, 100, BLOCK=64, grid=(1,))
    assert ".target sm_80" in compiled.asm["ptx"]


def test_tuning_and_a_reference_on_the_host():
    host = torch.zeros(96)
    x = host.to("cuda")
    kernels.increment[blocks_of(96)](x.cuda(), 96, 64)
    assert torch.equal(x.cpu(), host + 1)


def test_backward():
    x = torch.randn(100, device="cuda", requires_grad=True)
    Double.apply(x).sum().backward()
    assert torch.equal(x.grad, 2 * ONES)


def test_a_descriptor_made_on_the_device():
    triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
    x = torch.ones(4, 16, device="cuda")
    scale_tile[(1,)](x, ROWS=4)
    assert (x == 2).all()


def test_nothing_to_add():
    assert add(ONES[:0], ONES[:0]).numel() == 0


def test_wrong_mask():
    kernels.add[(2,)](ONES, ONES, torch.empty_like(ONES), 101 + 3, BLOCK=64)


def test_wrong_mask_in_a_test_that_hides_it():
    with contextlib.suppress(Exception):
        test_wrong_mask()


def test_wrong_to_pass_what_was_not_checked():
    kernels.read_clock[(1,)](torch.empty(1, device="cuda"))
