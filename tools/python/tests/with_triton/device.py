"""The device as the last step. A stand-in takes the place of a GPU's driver, and computes with PyTorch."""

from types import SimpleNamespace

import kernels
import pytest
import tilecheck
import torch
from tilecheck.triton import check, launch
from triton.backends.compiler import GPUTarget
from triton.runtime import driver


class StandIn:
    utils = SimpleNamespace(
        get_device_properties=lambda device: {"max_shared_mem": 1 << 16},
        load_binary=lambda *binary: ("module", "function", 32, 0, 1024),
    )
    get_current_target = staticmethod(lambda: GPUTarget("cuda", 89, 32))
    get_current_device = staticmethod(lambda: 0)
    get_current_stream = staticmethod(lambda device: "stream")
    get_active_torch_device = staticmethod(lambda: torch.device("cpu"))
    terms = None

    def launcher_cls(self, source, metadata):
        def run(*call):
            assert call[:5] == (1, 1, 1, "stream", "function") and metadata.target.arch == 89
            x, out = call[9:11]
            out[0] = x[: self.terms].cumsum(0)[-1]

        return run


STAND_IN = StandIn()


@pytest.fixture(autouse=True)
def _with_stand_in():
    driver.set_active(STAND_IN)
    yield
    assert driver.active is STAND_IN
    driver.set_active(None)


def sum_with(function, out, **options):
    # Added in order, the small terms count. Folded by halves, some are lost against the large one.
    x = torch.tensor([1.0] + [2.0**-24] * 63)
    return x, function(kernels.total, 1, x, out, 64, BLOCK=64, **options)


def test_another_order_of_summing_is_rounding():
    out = torch.zeros(1)
    _, result = sum_with(check, out)
    assert (result.verdict, result.steps[-1].name, result.steps[-1].verdict) == ("rounding", "device", "rounding")
    assert len(result.steps) > 50 and out == 0
    x, _ = sum_with(launch, out)
    assert out == x.cumsum(0)[-1]


def test_a_wrong_result_blames_the_device(monkeypatch):
    monkeypatch.setattr(STAND_IN, "terms", 63)
    with pytest.raises(tilecheck.Finding, match=r"out\[0\] is 63, was 64") as raised:
        check(kernels.total, 1, torch.ones(64), torch.zeros(1), 64, BLOCK=64)
    assert raised.value.result.guilty.name == "device"


def test_another_gpu_has_no_device_step():
    _, result = sum_with(check, torch.zeros(1), gpu="sm_80")
    assert "device" not in [step.name for step in result.steps]
