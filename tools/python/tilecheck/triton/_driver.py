"""A Triton driver that hands launches to a function.

Triton's own code does all that comes before: specialising arguments, heuristics, tuning, and the grid.
"""

import contextlib
import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from unittest import mock

from triton.backends.compiler import GPUTarget
from triton.compiler import CompiledKernel
from triton.runtime import Autotuner, driver

from tilecheck.triton import _stages
from tilecheck.triton._gpus import DEFAULT_GPU, Gpu, gpu_named, name_of
from tilecheck.triton._launch import Launch
from tilecheck.triton._options import Options

_MOST_THREADS = 1024
_REGISTERS = 65536
_CLOCK_KHZ = 1_500_000
_BUS_BITS = 5120
# What stands for the module and the function of a kernel that no GPU has loaded.
_NOT_LOADED = object()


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

    def get_device_properties(self, device: int) -> dict[str, Any]:
        return {
            "arch": self._gpu.arch,
            "max_shared_mem": self._gpu.shared_kib * 1024,
            "max_num_regs": _REGISTERS,
            "max_threads_per_sm": 2 * _MOST_THREADS,
            "mem_bus_width": _BUS_BITS,
            "mem_clock_rate": _CLOCK_KHZ,
            "sm_clock_rate": _CLOCK_KHZ,
            "multiprocessor_count": self._gpu.multiprocessors,
            "warpSize": self._gpu.warp_size,
        }

    def load_binary(self, *binary: object) -> tuple[object, None, int, int, int]:
        """The module, the function, registers, spills and threads. Callers divide by the count of registers."""
        return _NOT_LOADED, None, 32, 0, _MOST_THREADS

    def set_printf_fifo_size(self, size: int) -> None:
        """The interpreter's output has no such limit."""


class _AbsentGpu:
    """Answers as the driver of a GPU would."""

    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.utils = _AbsentGpuUtils(gpu)

    def get_current_target(self) -> Any:
        return GPUTarget(self.gpu.backend, self.gpu.arch, self.gpu.warp_size)

    def get_current_device(self) -> int:
        return 0

    def set_current_device(self, device: int) -> None:
        """There is only one."""

    def get_current_stream(self, device: int | None = None) -> int:
        return 0

    def get_device_capability(self, device: int | None = None) -> tuple[int, int]:
        return self.gpu.capability

    def get_active_torch_device(self) -> Any:
        import torch

        return torch.device("cuda", 0) if torch.cuda.is_available() else torch.device("cpu")

    def get_device_interface(self) -> Any:
        import torch

        return torch.cuda

    def get_empty_cache_for_benchmark(self) -> None:
        """The interpreter has no cache to clear."""

    def clear_cache(self, cache: None) -> None:
        """Likewise."""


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
        # After the grid come the stream, the function and the kernel's packed metadata.
        grid, (hook_data, enter_hook, exit_hook), arguments = call[:3], call[6:9], call[9:]
        active = driver.active
        if 0 in grid or (active.is_tuning and active.options.one_config):
            return
        launch = Launch(self._source, self._metadata, grid, arguments, is_tuning=active.is_tuning)
        if active.real and launch.is_on(active.real.get_active_torch_device()):
            launch.run_on_device = lambda: self._on_device(*call[:7], None, None, *arguments)
        if enter_hook:
            enter_hook(hook_data)
        active.handle(launch)
        if exit_hook:
            exit_hook(hook_data)


class Driver:
    launcher_cls = _Launcher

    def __init__(self, real: Any, options: Options, handle: Callable[[Launch], None]) -> None:
        """`real` is the driver of this machine's GPU, or None. It is used unless the options name another kind."""
        target = real and real.get_current_target()
        is_wanted = target and target.backend == "cuda" and options.gpu in (None, name_of(target))
        self.machine = real
        self.real = real if is_wanted else None
        self._base = self.real or _AbsentGpu(gpu_named(options.gpu or DEFAULT_GPU))
        self.options = options
        self.compiler = _stages.Compiler(keeps_log=options.diff_passes or self.real is not None)
        self.handle = handle
        self.is_tuning = False
        self.has_config = False  # One of those that are being tried has compiled.

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)

    def get_current_device(self) -> int:
        if self.options.lasts_to_exit and self.machine is None:
            return 0
        number = _DeviceNumber(self._base.get_current_device())
        number.identity = (int(number), self._base.get_current_target().arch, self.real, self.compiler.keeps_log)
        return number

    def get_benchmarker(self) -> Callable[..., Any]:
        return self.time_once

    def time_once(self, launch: Callable[[], None], *, quantiles: Sequence[float] | None = None, **rest: object) -> Any:
        """Stands in for a tuner's timer. All configurations tie, so the first that compiles is chosen."""
        __tracebackhide__ = True
        with mock.patch.object(self, "is_tuning", True):
            launch()
        return 0.0 if quantiles is None else [0.0] * len(quantiles)

    def try_configuration(self, launch: Callable[[], None], *, quantiles: Sequence[float]) -> Any:
        __tracebackhide__ = True
        if self.has_config and self.options.one_config:
            return [math.inf] * len(quantiles)
        times = self.time_once(launch, quantiles=quantiles)
        self.has_config = True
        return times


def _active_driver() -> Any:
    try:
        return driver.active
    except RuntimeError:  # There is no GPU.
        return None


def _tuning_with(ours: Driver) -> contextlib.AbstractContextManager[Any]:
    prune_configs = Autotuner.prune_configs

    def start_tuning(tuner: Any, keywords: dict[str, Any]) -> Any:
        ours.has_config = False
        return prune_configs(tuner, keywords)

    def tune_afresh(tuner: Any, key: object, configs: object, tune: Callable[[], None]) -> bool:
        """Times that were never measured must not be stored."""
        tune()
        return False

    return mock.patch.multiple(
        Autotuner,
        do_bench=property(lambda _: ours.try_configuration, lambda *_: None),
        prune_configs=start_tuning,
        check_disk_cache=tune_afresh,
    )


@functools.cache
def _spare_what_was_not_loaded() -> None:
    """From 3.7 on, a kernel asks whichever driver is then active to unload it. That may be long after ours has gone."""
    unload = getattr(CompiledKernel, "__del__", None)

    def unload_if_loaded(kernel: Any) -> None:
        if unload and getattr(kernel, "module", _NOT_LOADED) is not _NOT_LOADED:
            unload(kernel)

    CompiledKernel.__del__ = unload_if_loaded


@contextlib.contextmanager
def intercepting(options: Options, handle: Callable[[Launch], None]) -> Iterator[Driver]:
    outer = _active_driver()
    ours = Driver(outer.machine if isinstance(outer, Driver) else outer, options, handle)
    _spare_what_was_not_loaded()
    with _stages.compiling_with(ours.compiler), _tuning_with(ours):
        driver.set_active(ours)
        try:
            yield ours
        finally:
            driver.set_active(outer)
