"""A launch of a compiled Triton kernel, in the terms of a case folder."""

import dataclasses
import functools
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
from tilecheck.triton import _addresses, _header, _stages
from tilecheck.triton._gpus import name_of
from tilecheck.triton._memory import Buffer, Region, regions_of

LOG_NAME = "passes.log.gz"
PTX_NAME = "program.ptx"


def _flatten(name: str, triton_type: Any, value: Any) -> Iterator[tuple[str, Any]]:
    """The arguments that stand for a parameter in the IR, each a Buffer or a number, with their names."""
    if isinstance(triton_type, tuple):
        for i, (item_type, item) in enumerate(zip(triton_type, value, strict=True)):
            yield from _flatten(f"{name}[{i}]", item_type, item)
    elif triton_type.startswith("*"):
        yield name, Buffer(name, triton_type, value)
    elif triton_type.startswith("tensordesc"):
        if getattr(value, "round_f32_to_tf32", False):
            raise refusal(f"the descriptor {name} rounds to tf32 as it loads, which is not supported", "unchecked")
        yield name, Buffer(name, triton_type, value.base, padding=value.padding)
        yield from ((name, int(number)) for number in (*value.shape, *value.strides))
    elif triton_type != "constexpr":
        yield name, value


def _may_hold_addresses(array: NDArray[Any]) -> bool:
    return array.dtype in (np.int64, np.uint64)


class Launch:
    def __init__(self, source: Any, metadata: Any, grid: Sequence[int], values: Sequence[Any], is_tuning: bool) -> None:
        self.kernel: str = metadata.name
        self.grid = [int(size) for size in grid]
        self.is_tuning = is_tuning
        self.run_on_device: Callable[[], None] | None = None
        self._metadata = metadata
        self._source = source
        self._values = values

    def __str__(self) -> str:
        settings = {name: value for name, triton_type, value in self._parameters() if triton_type == "constexpr"}
        settings |= {"num_warps": self._metadata.num_warps, "num_stages": self._metadata.num_stages}
        listed = ", ".join(f"{name}={value}" for name, value in settings.items())
        return f"{self.kernel}[{', '.join(map(str, self.grid))}]({listed}) for {name_of(self._metadata.target)}"

    def _parameters(self) -> list[tuple[str, Any, Any]]:
        """The name, the type and the value of each. A kernel that was compiled from IR has numbers for names."""
        signature = self._source.signature
        names = self._source.fn.arg_names if hasattr(self._source, "fn") else list(signature)
        given = zip(names, self._values, strict=False)
        return [(str(name), signature.get(name, "constexpr"), value) for name, value in given]

    @functools.cached_property
    def _named(self) -> list[tuple[str, Any]]:
        """The kernel's own arguments, and then the memory that it reaches through addresses."""
        named = [argument for parameter in self._parameters() for argument in _flatten(*parameter)]
        if not self._makes_pointers():
            return named
        given = (
            value.read().view(value.dtype) if isinstance(value, Buffer) else np.array([value]) for _, value in named
        )
        words = (word for array in given if _may_hold_addresses(array) for word in array.view(np.int64))
        for i, storage in enumerate(_addresses.storages_at(words)):
            name = f"<memory {i} behind an address>"
            named.append((name, Buffer(name, "*i8", _addresses.bytes_of(storage), is_reached=True)))
        return named

    def _makes_pointers(self) -> bool:
        return "tt.int_to_ptr" in self._metadata.tilecheck_source

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self._named]

    @property
    def _arguments(self) -> list[Any]:
        return [argument for _, argument in self._named]

    @property
    def _buffers(self) -> list[Buffer]:
        return [argument for argument in self._arguments if isinstance(argument, Buffer)]

    @functools.cached_property
    def regions(self) -> list[Region]:
        return regions_of(self._buffers)

    @functools.cached_property
    def _address_map(self) -> _addresses.AddressMap | None:
        if not any(buffer.is_reached for buffer in self._buffers):
            return None
        if any(buffer.padding for buffer in self._buffers):
            raise refusal(f"{self.kernel} takes both addresses and a descriptor, which is not supported", "unchecked")
        spans = {self._arguments.index(region.buffers[0]): (region.start, region.end) for region in self.regions}
        return _addresses.AddressMap(spans)

    def _for_interpreter(self, array: NDArray[Any]) -> NDArray[Any]:
        return self._address_map.to_interpreter(array) if self._address_map and _may_hold_addresses(array) else array

    def is_on(self, device: Any) -> bool:
        tensors = [buffer.tensor for buffer in self._buffers]
        return all(_arrays.is_tensor(tensor) and tensor.device.type == device.type for tensor in tensors)

    def file_name(self, buffer: Buffer) -> str:
        return f"arg{self._arguments.index(buffer)}.npy"

    def arrays(self) -> dict[Buffer, NDArray[Any]]:
        """What each buffer argument holds now. One that lies in another's memory is empty."""
        empty = {buffer: np.zeros(0, buffer.dtype) for buffer in self._buffers}
        return empty | {region.buffers[0]: self._for_interpreter(region.read()) for region in self.regions}

    def read_array(self, folder: Path, region: Region) -> NDArray[Any]:
        """The reverse, from the folder of a case or of a run's outputs."""
        array: NDArray[Any] = np.load(folder / self.file_name(region.buffers[0]))
        return self._address_map.to_host(array) if self._address_map and _may_hold_addresses(array) else array

    def _aliases_in(self, region: Region) -> Iterator[_header.Alias]:
        carrier, *others = region.buffers
        for buffer in others:
            if carrier.padding or buffer.padding:
                raise refusal(f"{carrier.name} and {buffer.name} overlap, and one is a descriptor", "unchecked")
            yield _header.Alias(self._buffers.index(buffer), self._buffers.index(carrier), region.offset_of(buffer))

    def _edits(self) -> _header.Edits:
        edits = _header.Edits(added_buffers=sum(buffer.is_reached for buffer in self._buffers))
        edits.aliases = [alias for region in self.regions for alias in self._aliases_in(region)]
        for position, buffer in enumerate(self._buffers):
            if buffer.padding == "nan":
                edits.attributes[position] = "tilecheck.pads_with_nan"
        return edits

    def _views(self) -> dict[int, str]:
        """Only the run of the source warns of gaps, so the log need not have these."""
        alone = (region.buffers[0] for region in self.regions if len(region.buffers) == 1)
        views = {self._buffers.index(buffer): buffer.view_with_gaps() for buffer in alone if not buffer.padding}
        return {key: f"tilecheck.view = array<i64: {', '.join(map(str, view))}>" for key, view in views.items() if view}

    def _argument_in_case(self, argument: Any, arrays: dict[Buffer, NDArray[Any]]) -> Any:
        if isinstance(argument, Buffer):
            return arrays[argument]
        return self._for_interpreter(np.array([argument])).item() if self._address_map else argument

    def write(self, folder: Path) -> None:
        source = self._metadata.tilecheck_source
        if self._makes_pointers() and "tt.ptr_to_int" not in source and self._address_map is None:
            raise refusal(f"{self.kernel} makes pointers from integers, whose memory is not known", "unchecked")
        edits, arrays = self._edits(), self.arrays()
        arguments = [self._argument_in_case(argument, arrays) for argument in self._arguments]
        program = dataclasses.replace(edits, attributes=edits.attributes | self._views()).apply(source)
        write_case(folder, program, arguments, entry=self.kernel, grid=self.grid)
        log = _stages.compressed_log(self._metadata)
        if log and edits:
            log = gzip.compress(edits.apply(gzip.decompress(log).decode()).encode(), compresslevel=1, mtime=0)
        if log:
            (folder / LOG_NAME).write_bytes(log)
        if self._metadata.tilecheck_ptx:
            (folder / PTX_NAME).write_text(self._metadata.tilecheck_ptx, encoding="utf-8")

    def save(self, folder: Path) -> None:
        """Whole or not at all."""
        if folder.exists():
            raise refusal(f"{folder} exists already")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tilecheck-") as staging:
            self.write(Path(staging, "case"))
            Path(staging, "case").rename(folder)
