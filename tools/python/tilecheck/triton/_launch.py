"""A launch of a compiled Triton kernel, in the terms of a case folder."""

import gzip
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilecheck import _arrays
from tilecheck._case import write_case
from tilecheck._result import refusal
from tilecheck.triton import _aliases
from tilecheck.triton._memory import Buffer, Region, regions_of

LOG_NAME = "passes.log.gz"


def _flatten(name: str, triton_type: Any, value: Any) -> Iterator[tuple[str, Any]]:
    """The arguments that stand for a parameter in the IR, each a Buffer or a number, with their names."""
    if isinstance(triton_type, tuple):
        for i, (item_type, item) in enumerate(zip(triton_type, value, strict=True)):
            yield from _flatten(f"{name}[{i}]", item_type, item)
    elif triton_type.startswith("*"):
        yield name, Buffer(name, triton_type, value)
    elif triton_type.startswith("tensordesc"):
        yield name, Buffer(name, triton_type, value.base, padding=value.padding)
        yield from ((name, int(number)) for number in (*value.shape, *value.strides))
    elif triton_type != "constexpr":
        yield name, value


class Launch:
    def __init__(self, source: Any, metadata: Any, grid: Sequence[int], values: Sequence[Any], is_tuning: bool) -> None:
        self.kernel: str = metadata.name
        self.grid = [int(size) for size in grid]
        self.is_tuning = is_tuning
        self.run_on_device: Callable[[], None] | None = None
        self._metadata = metadata
        self._source = source
        parameters = list(zip(source.signature, source.signature.values(), values, strict=True))
        self._constants = {name: value for name, triton_type, value in parameters if triton_type == "constexpr"}
        named = [argument for parameter in parameters for argument in _flatten(*parameter)]
        self.names = [name for name, _ in named]
        self._arguments = [argument for _, argument in named]
        self._buffers = [argument for argument in self._arguments if isinstance(argument, Buffer)]
        self.regions = regions_of(self._buffers)

    def __str__(self) -> str:
        settings = self._constants | {"num_warps": self._metadata.num_warps, "num_stages": self._metadata.num_stages}
        listed = ", ".join(f"{name}={value}" for name, value in settings.items())
        return f"{self.kernel}[{', '.join(map(str, self.grid))}]({listed}) for sm_{self._metadata.target.arch}"

    def _refuse_what_a_case_cannot_hold(self) -> None:
        if not hasattr(self._source, "fn"):
            raise refusal("only a kernel that was compiled from Python can be checked", "unchecked")
        program = self._metadata.tilecheck_source
        if "tt.int_to_ptr" in program and "tt.ptr_to_int" not in program:
            raise refusal(f"{self.kernel} makes pointers from integers, whose memory is not known", "unchecked")
        for buffer in self._buffers:
            if buffer.padding not in (None, "zero"):
                raise refusal(f"the descriptor {buffer.name} pads with {buffer.padding}, not zero", "unchecked")

    def is_on(self, device: Any) -> bool:
        tensors = [buffer.tensor for buffer in self._buffers]
        return all(_arrays.is_tensor(tensor) and tensor.device.type == device.type for tensor in tensors)

    def file_name(self, buffer: Buffer) -> str:
        return f"arg{self._arguments.index(buffer)}.npy"

    def arrays(self) -> dict[Buffer, NDArray[Any]]:
        """What each buffer argument holds now. One that lies in another's memory is empty."""
        empty = {buffer: np.zeros(0, buffer.dtype) for buffer in self._buffers}
        return empty | {region.buffers[0]: region.read() for region in self.regions}

    def _aliases_in(self, region: Region) -> Iterator[_aliases.Alias]:
        carrier, *others = region.buffers
        for buffer in others:
            if carrier.padding or buffer.padding:
                raise refusal(f"{carrier.name} and {buffer.name} overlap, and one is a descriptor", "unchecked")
            yield _aliases.Alias(self._buffers.index(buffer), self._buffers.index(carrier), region.offset_of(buffer))

    def write(self, folder: Path) -> None:
        self._refuse_what_a_case_cannot_hold()
        aliases = [alias for region in self.regions for alias in self._aliases_in(region)]
        arrays = self.arrays()
        arguments = [arrays[value] if isinstance(value, Buffer) else value for value in self._arguments]
        program = _aliases.apply(self._metadata.tilecheck_source, aliases)
        write_case(folder, program, arguments, entry=self.kernel, grid=self.grid)
        log = _aliases.apply(self._metadata.tilecheck_log, aliases)
        (folder / LOG_NAME).write_bytes(gzip.compress(log.encode(), compresslevel=1, mtime=0))

    def save(self, folder: Path) -> None:
        """Whole or not at all."""
        if folder.exists():
            raise refusal(f"{folder} exists already")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tilecheck-") as staging:
            self.write(Path(staging, "case"))
            Path(staging, "case").rename(folder)
