"""Every tensor lives on the CPU, and says `cuda:0`."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import torch
import torch.utils._device

_CUDA = torch.device("cuda", 0)
_CPU = torch.device("cpu")
# Marks on a storage. One that has neither was made inside PyTorch, as a gradient is, and counts as the device's.
_ON_DEVICE = "tilecheck_is_cuda"
_ON_HOST = "tilecheck_is_host"


class _Call(threading.local):
    is_on_host = False


_call = _Call()


def is_call_on_host() -> bool:
    """Whether the running PyTorch function would not have gone to the GPU."""
    return _call.is_on_host


@contextlib.contextmanager
def _calling(is_on_host: bool) -> Iterator[None]:
    outer, _call.is_on_host = _call.is_on_host, is_on_host
    try:
        yield
    finally:
        _call.is_on_host = outer


@contextlib.contextmanager
def as_they_are() -> Iterator[None]:
    """For our own work on tensors, which no override of an op may take."""
    with torch._C.DisableTorchFunction(), _calling(is_on_host=True):
        yield


def _is_cuda(device: object) -> bool:
    return isinstance(device, int) or str(device).partition(":")[0] == "cuda"


def on_cpu(device: Any) -> Any:
    return _CPU if _is_cuda(device) else device


def _storages(values: Any) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list | tuple):
            yield from _storages(value)
        elif isinstance(value, torch.Tensor) and torch._C._has_storage(value):
            yield value.untyped_storage()


def _marked(result: Any, mark: str) -> Any:
    for storage in _storages([result]):
        setattr(storage, mark, True)
    return result


def _moved(tensor: Any, device: Any) -> Any:
    """A move between devices makes a copy, and a test may keep the original as its reference."""
    mark = _ON_DEVICE if _is_cuda(device) else _ON_HOST
    if any(hasattr(storage, mark) for storage in _storages([tensor])):
        return tensor
    with _calling(is_on_host=True):
        return _marked(tensor.clone(), mark)


class CudaOnCpu(torch.overrides.TorchFunctionMode):  # type: ignore[misc]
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
        if function in (torch.Tensor.pin_memory, torch.Tensor.record_stream):
            return args[0]

        device = kwargs.get("device")
        if device is not None:
            kwargs["device"] = on_cpu(device)
        if function in (torch.Tensor.to, torch._C._nn._parse_to):
            device = next((value for value in args if type(value) in (str, int, torch.device)), device)
            args = [on_cpu(value) if value is device else value for value in args]
        return self._call(function, args, kwargs, device)

    @staticmethod
    def _call(function: Callable[..., Any], args: Any, kwargs: dict[str, Any], device: Any) -> Any:
        if device is None:
            is_on_host = all(hasattr(storage, _ON_HOST) for storage in _storages([args, list(kwargs.values())]))
        else:
            is_on_host = not _is_cuda(device)
        with _calling(is_on_host):
            result = function(*args, **kwargs)
        if function is torch.Tensor.to and device is not None and result is args[0]:
            return _moved(result, device)
        return _marked(result, _ON_HOST if is_on_host else _ON_DEVICE)


class _GeneratorOnCpu(type):
    """Its instance stands in for the class torch.Generator, which no torch function mode sees."""

    real = torch.Generator

    def __call__(cls, device: Any = "cpu") -> Any:
        return cls.real(on_cpu(device))

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.real)


@contextlib.contextmanager
def on_the_cpu() -> Iterator[None]:
    backward = torch.autograd.function.BackwardCFunction
    apply_backward = backward.apply

    def apply_in_mode(*args: object) -> Any:
        # PyTorch leaves the mode while it runs `backward`, which calls the user's functions.
        with CudaOnCpu():
            return apply_backward(*args)

    with (
        mock.patch.object(torch, "Generator", _GeneratorOnCpu("Generator", (), {})),
        mock.patch.object(backward, "apply", apply_in_mode),
        mock.patch.object(torch.utils._device.DeviceContext, "__init__", _set_default_device),
        CudaOnCpu(),
    ):
        yield


def _set_default_device(context: Any, device: Any) -> None:
    context.device = torch.device(on_cpu(device))
