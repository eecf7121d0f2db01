"""Memory that a kernel is given by its address alone: in a table of pointers, or behind an object that is no tensor."""

import gc
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# In the interpreter, argument N lies at (N + 1) << this. See docs/reference/semantics.md.
_OFFSET_BITS = 40


def bytes_of(storage: Any) -> Any:
    torch = sys.modules["torch"]
    return torch.empty(0, dtype=torch.uint8, device=storage.device).set_(storage)


def storages_at(addresses: Iterable[int] | NDArray[np.int64]) -> list[Any]:
    """Those of the live PyTorch tensors that hold any of the addresses."""
    torch = sys.modules.get("torch")
    wanted = np.unique(np.fromiter(addresses, np.int64))
    if torch is None or wanted.size == 0:
        return []
    found = {}
    for tensor in gc.get_objects():
        if type(tensor) not in (torch.Tensor, torch.nn.Parameter) or not torch._C._has_storage(tensor):
            continue
        storage = tensor.untyped_storage()
        first, last = np.searchsorted(wanted, [storage.data_ptr(), storage.data_ptr() + storage.nbytes()])
        if first < last:
            found[storage.data_ptr()] = storage
    return list(found.values())


class AddressMap:
    """Translates between the host's addresses and the interpreter's."""

    def __init__(self, spans: dict[int, tuple[int, int]]) -> None:
        """`spans` has where each argument's buffer starts and ends on the host, by the argument's position."""
        self._moves = [(start, (position + 1) << _OFFSET_BITS, end - start) for position, (start, end) in spans.items()]

    @staticmethod
    def _moved(words: NDArray[Any], moves: Iterable[tuple[int, int, int]]) -> NDArray[Any]:
        moved = words.copy()
        for source, target, size in moves:
            inside = (words >= source) & (words < source + size)
            moved[inside] = words[inside] - source + target
        return moved

    def to_interpreter(self, words: NDArray[Any]) -> NDArray[Any]:
        return self._moved(words, self._moves)

    def to_host(self, words: NDArray[Any]) -> NDArray[Any]:
        return self._moved(words, [(target, source, size) for source, target, size in self._moves])
