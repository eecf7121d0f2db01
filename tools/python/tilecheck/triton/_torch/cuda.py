"""What `torch.cuda` and autocast answer. Launches run one after another, so streams and events order nothing."""

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any
from unittest import mock

import torch
from triton._C.libtriton import nvidia

from tilecheck.triton._gpus import Gpu

_PHILOX_STATE_BYTES = 16


def _nothing(*args: object, **kwargs: object) -> None:
    pass


def _answering(answer: object) -> Callable[..., object]:
    return lambda *args, **kwargs: answer


class _Scope(contextlib.nullcontext[None]):
    """For the classes and functions that choose a device or a stream."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__()


class _Event:
    wait = synchronize = _nothing
    query = _answering(True)

    def __init__(self, *args: object, **kwargs: object) -> None:
        self._seconds = 0.0

    def record(self, stream: object = None) -> None:
        self._seconds = time.perf_counter()

    def elapsed_time(self, end: "_Event") -> float:
        return (end._seconds - self._seconds) * 1000


class _Stream(_Scope):
    cuda_stream = 0
    device = torch.device("cuda", 0)
    wait_stream = wait_event = synchronize = _nothing
    query = _answering(True)

    def record_event(self, event: _Event | None = None) -> _Event:
        event = event or _Event()
        event.record()
        return event


class _Philox:
    """The device's generator. Kernels that draw random numbers read a seed and an offset from its state."""

    def __init__(self) -> None:
        self.manual_seed(0)

    def manual_seed(self, seed: int) -> None:
        self._state = bytearray(int(seed).to_bytes(_PHILOX_STATE_BYTES, "little", signed=True))

    def get_state(self, device: object = None) -> Any:
        return torch.frombuffer(self._state.copy(), dtype=torch.uint8)

    def set_state(self, state: Any, device: object = None) -> None:
        self._state = bytearray(state.numpy().tobytes())


class _CublasLt:
    """Triton's wrapper of cuBLAS, which its tests take as their reference. It would crash on the host's addresses."""

    def __init__(self, workspace: Any) -> None:
        self.workspace = workspace

    def matmul(self, a: Any, b: Any, out: Any) -> None:
        out.copy_(a.float() @ b.float().T)

    def gemm(self, a: Any, b: Any, c: Any, out: Any, alpha: float, beta: float) -> None:
        out.copy_(alpha * (a.float() @ b.float().T) + beta * c.float())


def _properties(gpu: Gpu) -> SimpleNamespace:
    return SimpleNamespace(
        name=f"{gpu.product} (tilecheck)",
        gcnArchName=str(gpu.arch),
        major=gpu.capability[0],
        minor=gpu.capability[1],
        multi_processor_count=gpu.multiprocessors,
        max_threads_per_block=1024,
        max_threads_per_multi_processor=2048,
        regs_per_multiprocessor=65536,
        shared_memory_per_block=48 << 10,
        shared_memory_per_block_optin=gpu.shared_kib << 10,
        shared_memory_per_multiprocessor=gpu.shared_kib << 10,
        L2_cache_size=40 << 20,
        total_memory=gpu.memory_gib << 30,
        warp_size=gpu.warp_size,
    )


def _cuda_module(gpu: Gpu) -> dict[str, Any]:
    properties, generator = _properties(gpu), _Philox()
    answers = {
        "is_available": True,
        "is_bf16_supported": True,
        "is_current_stream_capturing": False,
        "device_count": 1,
        "current_device": 0,
        "get_device_name": properties.name,
        "get_device_capability": gpu.capability,
        "get_device_properties": properties,
        "mem_get_info": (properties.total_memory, properties.total_memory),
        **dict.fromkeys(["current_stream", "default_stream"], _Stream()),
        **dict.fromkeys(["memory_allocated", "max_memory_allocated", "memory_reserved", "max_memory_reserved"], 0),
        **dict.fromkeys(["init", "set_device", "set_stream", "synchronize", "empty_cache"]),
        **dict.fromkeys(["reset_peak_memory_stats", "reset_max_memory_allocated", "ipc_collect"]),
    }
    return {name: _answering(answer) for name, answer in answers.items()} | {
        "device": type("device", (_Scope,), {}),
        "stream": _Scope,
        "Stream": _Stream,
        "Event": _Event,
        "default_generators": (generator,),
        "get_rng_state": generator.get_state,
        "set_rng_state": generator.set_state,
        "manual_seed": generator.manual_seed,
        "manual_seed_all": generator.manual_seed,
    }


def _for_cpu(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(device_type: str = "cuda") -> Any:
        return function("cpu" if device_type == "cuda" else device_type)

    return call


def _autocast_on_cpu(initialise: Callable[..., None]) -> Callable[..., None]:
    def initialise_for_cpu(self: Any, device_type: str, dtype: Any = None, *args: Any, **kwargs: Any) -> None:
        if device_type == "cuda":
            device_type, dtype = "cpu", dtype or torch.float16
        initialise(self, device_type, dtype, *args, **kwargs)

    return initialise_for_cpu


@contextlib.contextmanager
def answering_as(gpu: Gpu) -> Iterator[None]:
    queries: dict[str, Any] = {
        name: _for_cpu(getattr(torch, name)) for name in ("is_autocast_enabled", "get_autocast_dtype")
    }
    with (
        mock.patch.multiple(torch.cuda, **_cuda_module(gpu)),
        mock.patch.multiple(torch, **queries),
        mock.patch.object(nvidia.cublas, "CublasLt", _CublasLt),
        mock.patch.object(torch.autocast, "__init__", _autocast_on_cpu(torch.autocast.__init__)),
    ):
        yield
