"""Lets `torch.compile` make Triton kernels from tensors that live on the CPU.

Inductor sees the tensors as they are, and is told to use Triton for the CPU. It is given the GPU's properties, so it
chooses that GPU's block sizes and splits of reductions, and compiles for it.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any
from unittest import mock

import torch

from tilecheck.triton._driver import Driver
from tilecheck.triton._torch import tensors


@contextlib.contextmanager
def _outside_our_mode() -> Iterator[None]:
    """Dynamo would trace into the mode, and Inductor would take the tensors for a GPU's."""
    modes = [torch._C._pop_torch_function_stack() for _ in range(torch._C._len_torch_function_stack())][::-1]
    others = [mode for mode in modes if not isinstance(mode, tensors.CudaOnCpu)]
    for mode in others:
        torch._C._push_on_torch_function_stack(mode)
    try:
        with mock.patch.object(torch.cuda, "is_available", lambda: False):
            yield
    finally:
        for _ in others:
            torch._C._pop_torch_function_stack()
        for mode in modes:
            torch._C._push_on_torch_function_stack(mode)


def _runner(driver: Driver) -> Callable[..., Any]:
    def run(tuner: Any, *args: Any, stream: object, **kwargs: Any) -> Any:
        """Inductor's own would time each configuration on the device."""
        __tracebackhide__ = True
        if not tuner.launchers:
            first, *others = tuner.configs
            for config in [] if driver.options.one_config else others:
                launcher = tuner._precompile_config(config).make_launcher()
                driver.time_once(functools.partial(launcher, *args, **kwargs, stream=0))
            tuner.launchers = [tuner._precompile_config(first).make_launcher()]
        return tuner.launchers[0](*args, **kwargs, stream=0)

    return run


def _configure(stack: contextlib.ExitStack, driver: Driver) -> None:
    from torch._inductor import config
    from torch._inductor.runtime import hints, triton_helpers, triton_heuristics

    gpu, known = driver.gpu, torch.cuda.get_device_properties(0)
    answers = vars(known) | {"type": gpu.backend, "index": 0, "cc": gpu.arch}
    properties = hints.DeviceProperties(**{name: answers[name] for name in hints.DeviceProperties._fields})
    tuner = triton_heuristics.CachingAutotuner
    for patch in (
        config.patch(cpu_backend="triton", compile_threads=1, fx_graph_cache=False, use_static_cuda_launcher=False),
        torch._functorch.config.patch(enable_autograd_cache=False),
        mock.patch.object(hints.DeviceProperties, "create", lambda device: properties),
        mock.patch.multiple(triton_helpers, set_driver_to_gpu=lambda: None, set_driver_to_cpu=lambda: None),
        mock.patch.multiple(tuner, precompile=lambda *args, **kwargs: None, run=_runner(driver)),
        mock.patch("torch.utils._triton.triton_hash_with_backend", lambda: f"tilecheck-{gpu.arch}"),
    ):
        stack.enter_context(patch)


@contextlib.contextmanager
def compiling_for(driver: Driver) -> Iterator[None]:
    compile_function = torch.compile
    with contextlib.ExitStack() as stack:
        # Importing Inductor takes seconds, so it waits for the first call of a compiled function.
        configure = functools.cache(lambda: _configure(stack, driver))

        def wrap(compiled: Callable[..., Any]) -> Callable[..., Any]:
            @functools.wraps(compiled)
            def call(*args: Any, **kwargs: Any) -> Any:
                __tracebackhide__ = True
                if torch.compiler.is_compiling():
                    return compiled(*args, **kwargs)
                with _outside_our_mode():
                    configure()
                    return compiled(*args, **kwargs)

            return call

        @functools.wraps(compile_function)
        def compile_for_cpu(model: Any = None, **options: Any) -> Any:
            if model is None:
                return functools.partial(compile_for_cpu, **options)
            # Compiling a class compiles only its constructor, which nothing calls of an autograd function.
            if isinstance(model, type) and issubclass(model, torch.autograd.Function):
                return model
            with _outside_our_mode():
                compiled = compile_function(model, **options)
            if not isinstance(compiled, torch.nn.Module):
                return wrap(compiled)
            compiled.forward = wrap(compiled.forward)
            return compiled

        stack.enter_context(mock.patch.object(torch, "compile", compile_for_cpu))
        yield
