"""Lets PyTorch code that asks for a CUDA device run without one. Every tensor lives on the CPU, and says `cuda:0`."""

import contextlib
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any
from unittest import mock

import torch
import torch.utils._device

from tilecheck.triton._gpus import Gpu

_CUDA = torch.device("cuda", 0)
_CPU = torch.device("cpu")


def _is_cuda(device: object) -> bool:
    return isinstance(device, int) or str(device).partition(":")[0] == "cuda"


def _on_cpu(device: Any) -> Any:
    return _CPU if _is_cuda(device) else device


def _made_for_cuda(tensor: Any) -> Any:
    if isinstance(tensor, torch.Tensor) and tensor.layout == torch.strided:
        tensor.untyped_storage().tilecheck_is_cuda = True
    return tensor


def _moved(tensor: Any, device: Any) -> Any:
    """A move between devices makes a copy, and a test may keep the original as its reference."""
    if not _is_cuda(device):
        return tensor.clone()
    is_there = tensor.layout == torch.strided and hasattr(tensor.untyped_storage(), "tilecheck_is_cuda")
    return tensor if is_there else _made_for_cuda(tensor.clone())


class _CudaOnCpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(
        self, function: Callable[..., Any], types: object, args: Any = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        kwargs = {key: value for key, value in (kwargs or {}).items() if key != "pin_memory"}
        if function is torch.device:
            return function(*args, **kwargs)
        if function == torch.Tensor.is_cuda.__get__:
            return args[0].is_cpu
        if function == torch.Tensor.device.__get__ and args[0].is_cpu:
            return _CUDA
        if function in (torch.Tensor.cuda, torch.Tensor.cpu):
            return _moved(args[0], function.__name__)

        device = kwargs.get("device")
        if device is not None:
            kwargs["device"] = _on_cpu(device)
        if function in (torch.Tensor.to, torch._C._nn._parse_to):
            device = next((value for value in args if type(value) in (str, int, torch.device)), device)
            args = [_on_cpu(value) if value is device else value for value in args]
        result = function(*args, **kwargs)
        if function is torch.Tensor.to and device is not None and result is args[0]:
            return _moved(result, device)
        return _made_for_cuda(result) if _is_cuda(device) else result


class _GeneratorOnCpu(type):
    """Its instance stands in for the class torch.Generator, which no torch function mode sees."""

    real = torch.Generator

    def __call__(cls, device: Any = "cpu") -> Any:
        return cls.real(_on_cpu(device))

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.real)


def _cuda_answers(gpu: Gpu) -> dict[str, Any]:
    major, minor = divmod(gpu.capability, 10)
    name = f"NVIDIA {gpu.product} (tilecheck)"
    properties = SimpleNamespace(
        name=name,
        major=major,
        minor=minor,
        multi_processor_count=gpu.multiprocessors,
        total_memory=gpu.memory_gib << 30,
        warp_size=32,
    )
    return {
        "is_available": True,
        "is_bf16_supported": True,
        "is_current_stream_capturing": False,
        "device_count": 1,
        "current_device": 0,
        "get_device_name": name,
        "get_device_capability": (major, minor),
        "get_device_properties": properties,
        "device": contextlib.nullcontext(),
        "set_device": None,
        "synchronize": None,
        "empty_cache": None,
    }


def _answering(answer: object) -> Callable[..., object]:
    return lambda *args, **kwargs: answer


@contextlib.contextmanager
def pretending(gpu: Gpu) -> Iterator[None]:
    backward, default_device = torch.autograd.function.BackwardCFunction, torch.utils._device.DeviceContext
    apply_backward, set_default_device = backward.apply, default_device.__init__

    def apply_in_mode(*args: object) -> Any:
        # PyTorch leaves the mode while it runs `backward`, which calls the user's functions.
        with _CudaOnCpu():
            return apply_backward(*args)

    answers: dict[str, Any] = {name: _answering(answer) for name, answer in _cuda_answers(gpu).items()}
    with (
        mock.patch.multiple(torch.cuda, **answers),
        mock.patch.object(torch, "Generator", _GeneratorOnCpu("Generator", (), {})),
        mock.patch.object(backward, "apply", apply_in_mode),
        mock.patch.object(default_device, "__init__", lambda self, device: set_default_device(self, _on_cpu(device))),
        _CudaOnCpu(),
    ):
        yield
