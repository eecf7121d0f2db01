"""Lets PyTorch code that asks for a CUDA device run without one."""

import contextlib
from collections.abc import Iterator

from tilecheck.triton._driver import Driver
from tilecheck.triton._torch import cuda, inductor, overrides, tensors


@contextlib.contextmanager
def pretending(driver: Driver) -> Iterator[overrides.Overrides]:
    with (
        cuda.answering_as(driver.gpu),
        overrides.redirecting() as registered,
        inductor.compiling_for(driver),
        tensors.on_the_cpu(),
    ):
        yield registered
