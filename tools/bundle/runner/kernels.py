"""Loads a case's kernel from one of its three sources: our compiler, Triton, or PTX that a probe brings."""

import math
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .case import Array, Case, Skipped
from .cuda import INVALID_IMAGE, CudaError, Device

WARP = 32


@dataclass
class Kernel:
    function: Any
    threads: int
    shared_bytes: int = 0
    last_words: list[int] = field(default_factory=list)  # After the case's own arguments.


def is_host(case: Case) -> bool:
    """Whether our code for it launches kernels through the runtime."""
    return " host=1 " in (case.folder / "program.ptx").read_text()


def ours(device: Device, case: Case) -> Kernel:
    ptx = (case.folder / "program.ptx").read_text()
    name = f"entry_{case.fields['entry']}"
    [(threads, shared_bytes)] = re.findall(
        rf"^// kernel {name} words=\d+ threads=(\d+) shared=(\d+)", ptx, re.MULTILINE
    )
    return Kernel(device.load(ptx.encode(), name, int(shared_bytes)), int(threads), int(shared_bytes))


def probes(device: Device, case: Case) -> Kernel:
    return Kernel(device.load((case.folder / "kernel.ptx").read_bytes(), "probe", 0), case.fields["threads"])


def compile_with_triton(device: Device, case: Case) -> Any:
    try:
        from triton import compiler
        from triton.backends.compiler import GPUTarget
    except ImportError as error:
        raise Skipped(f"Triton cannot be imported: {error}") from None
    source = shutil.copyfile(case.folder / "program.mlir", case.folder / "program.ttir")
    try:
        return compiler.compile(str(source), target=GPUTarget("cuda", device.capability, WARP))
    except Exception as error:
        raise Skipped(f"this release of Triton does not compile it: {str(error).strip()[:300]}") from None


def tritons(device: Device, case: Case) -> Kernel:
    compiled = compile_with_triton(device, case)
    facts, ptx = compiled.metadata, compiled.asm["ptx"]
    try:
        function = device.load(compiled.asm["cubin"], facts.name, facts.shared)
    except CudaError as error:
        if error.status != INVALID_IMAGE:
            raise
        function = device.load(ptx.encode(), facts.name, facts.shared)
    # Triton adds a parameter for scratch memory, and later releases one for its profiler.
    added = ptx.partition(".entry")[2].partition(")")[0].count(".param") - len(case.fields["args"])
    scratch = device.upload(bytes(getattr(facts, "global_scratch_size", 0) * math.prod(case.grid)))
    return Kernel(function, facts.num_warps * WARP, facts.shared, [scratch, 0][:added])


LOADERS: dict[str, Callable[[Device, Case], Kernel]] = {"cuda": ours, "triton": tritons, "ptx": probes}


class Launch:
    """A kernel, with a case's arguments on the device."""

    def __init__(self, device: Device, case: Case, target: str) -> None:
        self.device = device
        self.grid = case.grid
        self.arguments = case.arguments()
        self.kernel = LOADERS[target](device, case)
        self.words = [device.upload(each.data) if isinstance(each, Array) else each for each in self.arguments]

    def enqueue(self) -> None:
        kernel = self.kernel
        words = self.words + kernel.last_words
        self.device.launch(kernel.function, self.grid, kernel.threads, kernel.shared_bytes, words)

    def outputs(self) -> dict[str, Array]:
        return {
            f"arg{number}.npy": Array(argument.header, self.device.download(self.words[number], len(argument.data)))
            for number, argument in enumerate(self.arguments)
            if isinstance(argument, Array)
        }
