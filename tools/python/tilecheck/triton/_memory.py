"""The memory behind a kernel's pointer arguments."""

import math
import re
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilecheck import _arrays
from tilecheck._result import refusal
from tilecheck.triton import _addresses

Bytes = NDArray[np.uint8]


class _NumpyTensor(np.ndarray[Any, Any]):
    """Triton takes anything with a `dtype` and a `data_ptr` for a pointer."""

    def data_ptr(self) -> int:
        return int(self.ctypes.data)


def as_triton_argument(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.view(_NumpyTensor)
    return tuple(map(as_triton_argument, value)) if type(value) is tuple else value


def _stored_dtype(triton_type: str) -> np.dtype[Any]:
    """For a type such as `*fp32`, `*ki8` or `tensordesc<bf16[64,64]>`."""
    match = re.search(r"(fp|bf|i|u)(\d+)", triton_type)
    assert match, triton_type
    family, bits = match[1], int(match[2])
    if bits == 1:
        return np.dtype(bool)
    kind = "i" if family == "i" else "f" if family == "fp" and bits > 8 else "u"
    return np.dtype(f"{kind}{bits // 8}")


def _reach(shape: tuple[int, ...], strides: tuple[int, ...]) -> int:
    """From the first element to the last, in the unit of the strides."""
    return sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True))


def _tensor_behind(pointer: Any) -> Any:
    """Triton takes anything with a `data_ptr` for a pointer. Of such a one, the rest of its storage is the buffer."""
    if _arrays.is_array(pointer):
        return pointer
    if _arrays.is_array(getattr(pointer, "base", None)):  # triton.reinterpret wraps a tensor.
        return pointer.base
    address = pointer.data_ptr() if hasattr(pointer, "data_ptr") else pointer
    if not address:
        return np.zeros(0, np.uint8).view(_NumpyTensor)
    storages = [pointer.untyped_storage()] if hasattr(pointer, "untyped_storage") else _addresses.storages_at([address])
    return _addresses.bytes_of(storages[0])[address - storages[0].data_ptr() :] if storages else None


class Buffer:
    """All the bytes from a tensor's first element to its last, with any gaps that its strides leave."""

    def __init__(
        self, name: str, triton_type: str, tensor: Any, padding: str | None = None, is_reached: bool = False
    ) -> None:
        self.name = name
        self.padding = padding  # Only a descriptor has one.
        self.dtype = _stored_dtype(triton_type)
        self.is_reached = is_reached  # It is no parameter, but memory whose address one holds.
        self.tensor: Any = _tensor_behind(tensor)
        if _arrays.is_tensor(self.tensor):
            self._bytes = self._tensor_bytes()
        elif isinstance(self.tensor, _NumpyTensor):
            self._bytes = self._array_bytes()
        else:
            raise refusal(f"{name} must be a PyTorch tensor or a NumPy array, not {type(tensor).__name__}")
        self.start: int = self.tensor.data_ptr()
        self.end: int = self.start + len(self._bytes)

    def _tensor_bytes(self) -> Any:
        tensor = self.tensor
        count = _reach(tensor.shape, tensor.stride()) + 1 if tensor.numel() else 0
        storage = _addresses.bytes_of(tensor.untyped_storage())
        return storage[tensor.storage_offset() * tensor.element_size() :][: count * tensor.element_size()]

    def _array_bytes(self) -> Any:
        array = np.asarray(self.tensor)
        if not array.dtype.isnative or any(stride < 0 for stride in array.strides):
            raise refusal(f"{self.name} has a negative stride or a foreign byte order; pass a copy without them")
        first = np.atleast_1d(array)[(slice(1),) * max(array.ndim, 1)].reshape(-1).view(np.uint8)
        size = _reach(array.shape, array.strides) + array.itemsize if array.size else 0
        return np.lib.stride_tricks.as_strided(first, (size,), (1,))

    def read(self) -> Bytes:
        return np.asarray(self._bytes.cpu() if _arrays.is_tensor(self._bytes) else self._bytes)

    def write(self, contents: Bytes) -> None:
        if np.array_equal(self.read(), contents):
            return
        if _arrays.is_tensor(self._bytes):
            self._bytes.copy_(sys.modules["torch"].from_numpy(contents))
        elif self._bytes.flags.writeable:
            self._bytes[:] = contents
        else:
            raise refusal(f"the kernel writes to {self.name}, which is read-only")

    def with_contents(self, contents: Bytes) -> Any:
        """A new array or tensor that is laid out as this one is."""
        tensor, contents = self.tensor, contents.copy()
        if not _arrays.is_tensor(tensor):
            return np.ndarray(tensor.shape, tensor.dtype, contents, strides=tensor.strides)
        if contents.size == 0:
            return tensor.new_empty(tensor.shape)
        return sys.modules["torch"].from_numpy(contents).view(tensor.dtype).as_strided(tensor.shape, tensor.stride())

    def view_with_gaps(self) -> list[int]:
        """The size and the byte stride of each dimension, by falling stride. Empty if it has no gaps, or overlaps."""
        tensor = self.tensor
        is_tensor = _arrays.is_tensor(tensor)
        element_size = tensor.element_size() if is_tensor else tensor.itemsize
        strides = [stride * element_size for stride in tensor.stride()] if is_tensor else tensor.strides
        dimensions = [(stride, size) for stride, size in zip(strides, tensor.shape, strict=True) if size > 1 and stride]
        view, reach = [element_size, 1], element_size
        for stride, size in sorted(dimensions):
            if stride < reach:
                return []
            view = [size, stride, *view]
            reach += (size - 1) * stride
        return view if math.prod(view[::2]) < self.end - self.start else []

    def is_dense(self) -> bool:
        return bool(self.tensor.is_contiguous() if _arrays.is_tensor(self.tensor) else self.tensor.flags.c_contiguous)


@dataclass
class Region:
    """Buffers that overlap one another. The first has the lowest address, and carries the memory of all."""

    buffers: list[Buffer]

    @property
    def start(self) -> int:
        return self.buffers[0].start

    @property
    def end(self) -> int:
        return max(buffer.end for buffer in self.buffers)

    def offset_of(self, buffer: Buffer) -> int:
        return buffer.start - self.start

    def part(self, array: NDArray[Any], buffer: Buffer) -> Bytes:
        return array.reshape(-1).view(np.uint8)[self.offset_of(buffer) :][: buffer.end - buffer.start]

    def read(self) -> NDArray[Any]:
        carrier = self.buffers[0]
        array = np.zeros(math.ceil((self.end - carrier.start) / carrier.dtype.itemsize), carrier.dtype)
        for buffer in self.buffers:
            self.part(array, buffer)[:] = buffer.read()
        # With the tensor's own shape, messages give an element's row and column.
        has_shape = carrier.is_dense() and array.size == math.prod(carrier.tensor.shape)
        return array.reshape(carrier.tensor.shape) if has_shape else array

    def write(self, array: NDArray[Any]) -> None:
        for buffer in self.buffers:
            buffer.write(self.part(array, buffer))


def regions_of(buffers: list[Buffer]) -> list[Region]:
    regions: list[Region] = []
    for buffer in sorted((buffer for buffer in buffers if buffer.start < buffer.end), key=lambda buffer: buffer.start):
        if regions and buffer.start < regions[-1].end:
            regions[-1].buffers.append(buffer)
        else:
            regions.append(Region([buffer]))
    return regions + [Region([buffer]) for buffer in buffers if buffer.start == buffer.end]
