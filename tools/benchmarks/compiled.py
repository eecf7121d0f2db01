"""Time the compiled full-size Triton kernels beside PyTorch's CPU kernels. Run it with environment-triton.yml's Python.

A shared machine changes its speed from second to second, so the two take turns.
"""

import argparse
import json
import statistics
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import timing
import torch
from torch.nn import functional

REPEATS = 3  # In each turn.

Formula = Callable[[list[Any]], Any]


def causal_attention(args: list[Any]) -> Any:
    query, key, value = (tensor[None] for tensor in args[:3])
    return functional.scaled_dot_product_attention(query, key, value, is_causal=True, scale=args[6])[0]


# For each entry function: the argument that it writes, and PyTorch's way to compute that.
FORMULAS: dict[str, tuple[int, Formula]] = {
    "vec_add": (2, lambda args: torch.add(args[0], args[1], out=args[2])),
    "softmax": (1, lambda args: torch.softmax(args[0], 1)),
    "layernorm_fwd": (3, lambda args: functional.layer_norm(args[0], (args[6],), args[1], args[2], args[7])),
    "matmul": (2, lambda args: args[0] @ args[1]),
    "attention_causal": (3, causal_attention),
}


def peer_seconds(formula: Formula, args: list[Any]) -> float:
    """PyTorch is slow in f16 on most CPUs, so it may go through f32."""
    ways = [lambda: formula(args)]
    if args[0].dtype == torch.float16:
        ways.append(lambda: formula([arg.float() if torch.is_tensor(arg) else arg for arg in args]).half())
    return min(min(timeit.repeat(way, repeat=REPEATS, number=1)) for way in ways)


def take_turns(folder: Path, launch: Any, scratch: Path, turns: int, threads: int) -> list[tuple[float, float]]:
    """Return our time and PyTorch's for each turn, after checking that they compute the same."""
    arguments = timing.launch_arguments(folder / "program.mlir", launch, scratch)
    args = [
        torch.from_numpy(np.load(scratch / f"arg{number}.npy")) if isinstance(argument, dict) else argument
        for number, argument in enumerate(launch["args"])
    ]
    output, formula = FORMULAS[launch["entry"]]
    timing.kernel_seconds([*arguments, "--out", scratch / "out"], target="cpu")
    np.testing.assert_allclose(np.load(scratch / f"out/arg{output}.npy"), formula(args), rtol=5e-3, atol=5e-3)
    return [
        (timing.kernel_seconds(arguments, threads, "cpu", REPEATS), peer_seconds(formula, args)) for _ in range(turns)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    # Once it has freed a large block, glibc keeps such memory, so PyTorch's outputs cost no page faults.
    torch.zeros(30 << 20, dtype=torch.uint8)

    timing.print_heading("kernel", "ours, best", "PyTorch, best", "speed / PyTorch's", "the same, median turn")
    ratios = []
    for path in sorted((timing.ROOT / "conformance/full_size").glob("*/case.json")):
        launch = json.loads(path.read_text())
        if "grid" not in launch:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            turns = take_turns(path.parent, launch, Path(scratch), options.turns, options.threads)
        ours, theirs = (min(times) for times in zip(*turns, strict=True))
        ratios.append((theirs / ours, statistics.median(peer / own for own, peer in turns)))
        times = [f"{seconds * 1e3:.2f} ms" for seconds in (ours, theirs)]
        timing.print_row(path.parent.name, *times, *(f"{ratio:.2f}" for ratio in ratios[-1]))
    means = [f"{statistics.geometric_mean(column):.2f}" for column in zip(*ratios, strict=True)]
    timing.print_row("geometric mean", "", "", *means)


if __name__ == "__main__":
    main()
