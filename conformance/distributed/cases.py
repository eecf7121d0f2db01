"""The inputs of each distributed program, and what NumPy makes of them. An array's first axis is the rank.

As a script, this writes a case folder for each program and number of ranks into the folder that it is given.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Outputs = dict[str, Array]
Case = tuple[list[Array], Outputs]

RANK_COUNTS = (1, 2, 3, 4, 8)


class Numbers:
    """Makes the same arrays under every NumPy. Floats are small multiples of 1/64, so their sums are exact."""

    def __init__(self, ranks: int) -> None:
        self.ranks = ranks
        self.used = 0

    def __call__(self, *shape: int, dtype: DTypeLike = np.float32) -> Array:
        count = self.ranks * int(np.prod(shape))
        places = np.arange(self.used, self.used + count, dtype=np.int64)
        self.used += count
        whole = (places * places * 7919 + places * 104729) % 65521 % 251 - 125
        return (whole / 64 if np.dtype(dtype).kind == "f" else whole).astype(dtype).reshape(self.ranks, *shape)

    def on_all(self, array: Array) -> Array:
        return np.stack([array] * self.ranks)


def allreduce(numbers: Numbers) -> Case:
    sums, largest = numbers(3, 5, 7), numbers(301, dtype=np.int32)
    return [sums, largest], {"arg0": numbers.on_all(sums.sum(0)), "arg1": numbers.on_all(largest.max(0))}


def broadcast(numbers: Numbers) -> Case:
    first, last = numbers(2, 3, 5, dtype=np.float16), numbers(301, dtype=np.int8)
    return [first, last], {"arg0": numbers.on_all(first[0]), "arg1": numbers.on_all(last[-1])}


def gathered(source: Array, target: Array) -> Array:
    result = target.copy()
    result[:, : len(source)] = source
    return result


def allgather(numbers: Numbers) -> Case:
    box, boxes = numbers(2, 3, 5), numbers(8, 2, 3, 5)
    row, rows = numbers(19, dtype=np.int16), numbers(8, 19, dtype=np.int16)
    return [box, boxes, row, rows], {"arg1": gathered(box, boxes), "arg3": gathered(row, rows)}


def reduce_scatter(numbers: Numbers) -> Case:
    boxes, box = numbers(8, 2, 3, 5), numbers(2, 3, 5)
    rows, row = numbers(8, 19, dtype=np.int64), numbers(19, dtype=np.int64)
    outputs = {"arg1": boxes.sum(0)[: numbers.ranks], "arg3": np.bitwise_xor.reduce(rows)[: numbers.ranks]}
    return [boxes, box, rows, row], outputs


def barrier(numbers: Numbers) -> Case:
    window, x = numbers(3, 5, 7), numbers(3, 5, 7)
    return [window, x], {"arg0": x, "result0": np.roll(x, -1, 0)[:, 1:, 2:, 3:]}


def tasks(numbers: Numbers) -> Case:
    sums, data = numbers(5, 3), numbers(3, 7)
    by_parity = np.stack([sums[rank % 2 :: 2].sum(0) for rank in range(numbers.ranks)])
    return [sums, data], {"arg0": by_parity, "arg1": numbers.on_all(data.max(0))}


def mlp(numbers: Numbers) -> Case:
    y, x, up, down = numbers(5, 12), numbers(5, 12)[0], numbers(12, 7), numbers(7, 12)
    whole = np.maximum(x.astype(np.float64) @ np.hstack(list(up)), 0) @ np.vstack(list(down))
    return [y, numbers.on_all(x), up, down], {"arg0": numbers.on_all(whole)}


def ring_attention(numbers: Numbers) -> Case:
    keys, values, q = numbers(8, 6), numbers(6, 8), numbers(5, 8)
    peak, total, out = numbers(5), np.abs(numbers(5)), numbers(5, 8)
    k, v = np.roll(keys, 1, 0), np.roll(values, 1, 0)
    scores = q.astype(np.float64) @ k
    new_peak = np.maximum(peak, scores.max(2))
    weights, scale = np.exp(scores - new_peak[..., None]), np.exp(peak - new_peak)
    results = {
        "result0": new_peak,
        "result1": total * scale + weights.sum(2),
        "result2": out * scale[..., None] + weights @ v,
    }
    return [keys, values, q, peak, total, out], {"arg0": k, "arg1": v, **results}


def halo(numbers: Numbers) -> Case:
    field = numbers(9, 7)
    whole = np.hstack(list(field[:, :, 1:6]))
    padded = np.pad(whole, ((0, 0), (1, 1)), "wrap")
    windows = np.stack([padded[:, 5 * rank : 5 * rank + 7] for rank in range(numbers.ranks)])
    sums = np.stack(np.hsplit(np.roll(whole, 1, 1) + np.roll(whole, -1, 1), numbers.ranks))
    return [field], {"arg0": windows, "result0": sums}


PROGRAMS: dict[str, Callable[[Numbers], Case]] = {
    make.__name__: make
    for make in (allreduce, broadcast, allgather, reduce_scatter, barrier, tasks, mlp, ring_attention, halo)
}


def write_case(root: Path, name: str, ranks: int) -> Path:
    folder = root / f"ranks{ranks}" / name
    folder.mkdir(parents=True, exist_ok=True)
    inputs, _ = PROGRAMS[name](Numbers(ranks))
    files = [f"arg{index}.rank{{rank}}.npy" for index in range(len(inputs))]
    for file, arrays in zip(files, inputs, strict=True):
        for rank, array in enumerate(arrays):
            np.save(folder / file.format(rank=rank), array)
    (folder / "case.json").write_text(json.dumps({"ranks": ranks, "args": files}))
    (folder / "program.mlir").write_text((Path(__file__).parent / name / "program.mlir").read_text())
    return folder


def main() -> None:
    for name in PROGRAMS:
        for ranks in RANK_COUNTS:
            write_case(Path(sys.argv[1]), name, ranks)


if __name__ == "__main__":
    main()
