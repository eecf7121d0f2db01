"""A Triton driver that hands launches to a function.

Triton's own code does all that comes before: specialising arguments, heuristics, tuning, and the grid.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

from triton.backends.compiler import GPUTarget
from triton.runtime import Autotuner, driver

from tilecheck.triton import _dumps
from tilecheck.triton._gpus import DEFAULT_GPU, Gpu, gpu_named
from tilecheck.triton._launch import Launch

_WARP_SIZE = 32
_MOST_THREADS = 1024
_REGISTERS = 65536


class _DeviceNumber(int):
    """Triton keeps compiled kernels by device number. This one equals no plain number, so that ours stay apart."""

    identity: object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _DeviceNumber) and self.identity == other.identity

    def __hash__(self) -> int:
        return hash(self.identity)


class _AbsentGpuUtils:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu

    def get_device_properties(self, device: int) -> dict[str, int]:
        return {
            "max_shared_mem": self._gpu.shared_kib * 1024,
            "max_num_regs": _REGISTERS,
            "multiprocessor_count": self._gpu.multiprocessors,
            "warpSize": _WARP_SIZE,
        }

    def load_binary(self, *binary: object) -> tuple[object, None, int, int, int]:
        """The module, the function, registers, spills and threads. Callers divide by the count of registers."""
        return object(), None, 32, 0, _MOST_THREADS

    def set_printf_fifo_size(self, size: int) -> None:
        """The interpreter's output has no such limit."""


class _AbsentGpu:
    """Answers as the driver of a GPU would."""

    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.utils = _AbsentGpuUtils(gpu)

    def get_current_target(self) -> Any:
        return GPUTarget("cuda", self.gpu.capability, _WARP_SIZE)

    def get_current_device(self) -> int:
        return 0

    def get_current_stream(self, device: int | None = None) -> int:
        return 0

    def get_active_torch_device(self) -> Any:
        import torch

        return torch.device("cuda", 0) if torch.cuda.is_available() else torch.device("cpu")


class _Launcher:
    """Triton makes one for each compiled kernel, and keeps it for longer than any one driver of ours lives."""

    def __init__(self, source: Any, metadata: Any) -> None:
        self._source = source
        self._metadata = metadata

    @functools.cached_property
    def _on_device(self) -> Any:
        return driver.active.real.launcher_cls(self._source, self._metadata)

    def __call__(self, *call: Any) -> None:
        __tracebackhide__ = True
        # Between the grid and the arguments are the stream, the function, two sets of metadata and two hooks.
        grid, arguments = call[:3], call[9:]
        if 0 in grid:
            return
        active = driver.active
        launch = Launch(self._source, self._metadata, grid, arguments, is_tuning=active.is_tuning)
        if active.real and launch.is_on(active.real.get_active_torch_device()):
            launch.run_on_device = lambda: self._on_device(*call)
        active.handle(launch)


class Driver:
    launcher_cls = _Launcher

    def __init__(self, real: Any, gpu: str | None, handle: Callable[[Launch], None]) -> None:
        """`real` is the driver of this machine's GPU, or None. It is used unless `gpu` names another kind."""
        target = real and real.get_current_target()
        is_wanted = target and target.backend == "cuda" and gpu in (None, f"sm_{target.arch}")
        self.machine = real
        self.real = real if is_wanted else None
        self._base = self.real or _AbsentGpu(gpu_named(gpu or DEFAULT_GPU))
        self.handle = handle
        self.is_tuning = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)

    def get_current_device(self) -> int:
        number = _DeviceNumber(self._base.get_current_device())
        number.identity = (int(number), self._base.get_current_target().arch, self.real)
        return number

    def try_configuration(self, launch: Callable[[], None], **timing_options: object) -> list[float]:
        """Stands in for the autotuner's timer. All configurations tie, so the first that compiles is chosen."""
        __tracebackhide__ = True
        with mock.patch.object(self, "is_tuning", True):
            launch()
        return [0.0]


def _active_driver() -> Any:
    try:
        return driver.active
    except RuntimeError:  # There is no GPU.
        return None


@contextlib.contextmanager
def intercepting(gpu: str | None, handle: Callable[[Launch], None]) -> Iterator[Driver]:
    outer = _active_driver()
    ours = Driver(outer.machine if isinstance(outer, Driver) else outer, gpu, handle)
    with _dumps.recording(), mock.patch.object(Autotuner, "do_bench", property(lambda _: ours.try_configuration)):
        driver.set_active(ours)
        try:
            yield ours
        finally:
            driver.set_active(outer)
