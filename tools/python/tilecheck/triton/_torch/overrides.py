"""Sends calls to the functions that a library registers for the CUDA dispatch key, which no CPU tensor has."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from unittest import mock

import torch

from tilecheck.triton._torch import tensors

_CPU_KEYS = torch._C.DispatchKeySet(torch._C.DispatchKey.CPU)


@dataclass
class Overrides:
    of_aten: int = 0  # How many of PyTorch's own ops have been overridden so far.


def _operator(qualified_name: str) -> Any:
    namespace, _, name = qualified_name.partition("::")
    packet, _, overload = name.partition(".")
    return getattr(getattr(getattr(torch.ops, namespace), packet), overload or "default")


def _is_composite(qualified_name: str) -> bool:
    try:
        return bool(torch._C._dispatch_has_kernel_for_dispatch_key(qualified_name, "CompositeImplicitAutograd"))
    except RuntimeError:  # A library may implement an op before it defines it.
        return False


def _kernel(qualified_name: str, function: Callable[..., Any], takes_keys: bool) -> Callable[..., Any]:
    def on_host(keys: Any, *args: Any, **kwargs: Any) -> Any:
        operator = _operator(qualified_name)
        if _is_composite(qualified_name):
            return operator.decompose(*args, **kwargs)
        is_factory = keys.highestPriorityTypeId() == torch._C.DispatchKey.BackendSelect and not keys.has(
            torch._C.DispatchKey.Dense
        )
        below = _CPU_KEYS if is_factory else keys.remove(torch._C.DispatchKey.BackendSelect)
        return operator.redispatch(below, *args, **kwargs)

    def kernel(keys: Any, *args: Any, **kwargs: Any) -> Any:
        if tensors.is_call_on_host() or keys.has(torch._C.DispatchKey.Meta):
            return on_host(keys, *args, **kwargs)
        # PyTorch has left the mode by now.
        with tensors.CudaOnCpu():
            return function(keys, *args, **kwargs) if takes_keys else function(*args, **kwargs)

    return kernel


def _log_softmax(keys: Any, x: Any, dimension: int, gives_float: bool) -> Any:
    """The CPU's kernel rounds a row's sum to the narrow type, which tests that were tuned on a GPU do not allow for."""
    below = keys.remove(torch._C.DispatchKey.BackendSelect)
    wide = x.to(torch.promote_types(x.dtype, torch.float32)) if x.is_floating_point() else x
    result = torch.ops.aten._log_softmax.default.redispatch(below, wide, dimension, False)
    return result if gives_float else result.to(x.dtype)


@contextlib.contextmanager
def redirecting() -> Iterator[Overrides]:
    register = torch.library.Library.impl
    overrides = Overrides()

    @functools.wraps(register)
    def register_elsewhere(library: Any, op_name: Any, fn: Any, dispatch_key: str = "", **options: Any) -> None:
        if (dispatch_key or library.dispatch_key) == "CUDA":
            name = op_name if isinstance(op_name, str) else op_name.name()
            name = name if "::" in name else f"{library.ns}::{name}"
            overrides.of_aten += name.startswith("aten::")
            # Every call passes BackendSelect just before its device's key, unless autograd has decomposed it. As on
            # a GPU, only a kernel for the device itself prevents that.
            dispatch_key = "CPU" if _is_composite(name) else "BackendSelect"
            fn = _kernel(name, fn, options.get("with_keyset", False))
            options["with_keyset"] = True
        register(library, op_name, fn, dispatch_key, **options)

    with (
        torch.library._scoped_library("aten", "IMPL") as own,
        mock.patch.object(torch.library.Library, "impl", register_elsewhere),
    ):
        register(own, "_log_softmax", _log_softmax, "BackendSelect", with_keyset=True)
        yield overrides
