"""The NVIDIA driver, through ctypes. Triton's own launcher would need a C compiler."""

import ctypes
import math
from collections.abc import Callable, Sequence
from ctypes import byref, c_size_t, c_uint64, c_void_p
from typing import Any

INVALID_IMAGE = 200
# An illegal address, a failed assertion, and the other things that a thread may not do.
FAULTS = {700, 710, *range(714, 720)}
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76
MAX_DYNAMIC_SHARED_BYTES = 8
JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE = 5, 6
RELAXED_CAPTURE = 2

GRAPH_SECONDS = 2e-3  # Beside this, the cost of starting a graph is small.
MOST_LAUNCHES = 200
TIMING_SECONDS = 0.05


class CudaError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Device:
    """The first GPU, with its primary context, which PyTorch uses too."""

    def __init__(self) -> None:
        self.library = ctypes.CDLL("libcuda.so.1")
        self.call("cuInit", 0)
        device = self.make("cuDeviceGet", 0, kind=ctypes.c_int)
        major, minor = (
            self.make("cuDeviceGetAttribute", attribute, device, kind=ctypes.c_int).value
            for attribute in (CAPABILITY_MAJOR, CAPABILITY_MINOR)
        )
        self.capability: int = 10 * major + minor
        self.call("cuCtxSetCurrent", self.make("cuDevicePrimaryCtxRetain", device))
        self.stream = self.make("cuStreamCreate", 0)
        self.buffers: list[int] = []

    def call(self, name: str, *arguments: Any) -> None:
        if status := getattr(self.library, name)(*arguments):
            text = ctypes.c_char_p(b"an unknown error")
            self.library.cuGetErrorName(status, byref(text))
            raise CudaError(status, f"{name}: {(text.value or b'').decode()}")

    def make(self, name: str, *arguments: Any, kind: Any = c_void_p) -> Any:
        """Calls a function whose first parameter is its result."""
        result = kind()
        self.call(name, byref(result), *arguments)
        return result

    def load(self, image: bytes, name: str, shared_bytes: int) -> Any:
        log = ctypes.create_string_buffer(512)
        options = (ctypes.c_int * 2)(JIT_ERROR_LOG, JIT_ERROR_LOG_SIZE)
        values = (c_void_p * 2)(ctypes.addressof(log), len(log) - 1)
        try:
            module = self.make("cuModuleLoadDataEx", image, len(options), options, values)
        except CudaError as error:
            raise CudaError(error.status, f"{error} {log.value.decode(errors='replace')}") from None
        function = self.make("cuModuleGetFunction", module, name.encode())
        self.call("cuFuncSetAttribute", function, MAX_DYNAMIC_SHARED_BYTES, shared_bytes)
        return function

    def upload(self, data: bytes) -> int:
        address = self.make("cuMemAlloc_v2", c_size_t(max(len(data), 1)), kind=c_uint64)
        self.buffers.append(address.value)
        self.call("cuMemcpyHtoD_v2", address, data, c_size_t(len(data)))
        return self.buffers[-1]

    def download(self, address: int, size: int) -> bytes:
        self.call("cuCtxSynchronize")
        data = ctypes.create_string_buffer(size)
        self.call("cuMemcpyDtoH_v2", data, c_uint64(address), c_size_t(size))
        return data.raw

    def free_buffers(self) -> None:
        while self.buffers:
            self.call("cuMemFree_v2", c_uint64(self.buffers.pop()))

    def launch(self, function: Any, grid: Sequence[int], threads: int, shared_bytes: int, words: Sequence[int]) -> None:
        """A parameter of under 64 bits takes the low bytes of its word."""
        values = [c_uint64(word) for word in words]
        parameters = (c_void_p * len(values))(*map(ctypes.addressof, values))
        self.call("cuLaunchKernel", function, *grid, threads, 1, 1, shared_bytes, self.stream, parameters, None)

    def seconds_of(self, enqueue: Callable[[], object]) -> float:
        start, end = (self.make("cuEventCreate", 0) for _ in range(2))
        self.call("cuEventRecord", start, self.stream)
        enqueue()
        self.call("cuEventRecord", end, self.stream)
        self.call("cuCtxSynchronize")
        return float(self.make("cuEventElapsedTime", start, end, kind=ctypes.c_float).value) * 1e-3

    def graph_of(self, enqueue: Callable[[], object], count: int) -> Callable[[], None]:
        self.call("cuStreamBeginCapture_v2", self.stream, RELAXED_CAPTURE)
        for _ in range(count):
            enqueue()
        graph = c_void_p()
        self.call("cuStreamEndCapture", self.stream, byref(graph))
        executable = self.make("cuGraphInstantiateWithFlags", graph, c_uint64(0))
        return lambda: self.call("cuGraphLaunch", executable, self.stream)

    def best_seconds(self, enqueue: Callable[[], object]) -> float:
        """Times what `enqueue` puts on the stream, as a graph of many such launches. The caches stay warm."""
        # The first call may allocate or load a library, which it could not while it is captured.
        enqueue()
        once = max(self.seconds_of(self.graph_of(enqueue, 1)), GRAPH_SECONDS / MOST_LAUNCHES)
        count = math.ceil(GRAPH_SECONDS / once)
        replay = self.graph_of(enqueue, count)
        return min(self.seconds_of(replay) for _ in range(math.ceil(TIMING_SECONDS / (once * count)))) / count
