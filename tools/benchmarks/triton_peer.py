"""Prints, as JSON, the best of three times of each Triton kernel of conformance/full_size on Triton's interpreter.

Run it with TRITON_INTERPRET=1, and a Python that has Triton and PyTorch.
"""

import functools
import json
import time
import timeit
from typing import Any

import timing
import torch
import triton
import triton.language as tl


@triton.jit  # type: ignore[untyped-decorator]
def vec_add(a: tl.tensor, b: tl.tensor, out: tl.tensor, n: tl.tensor, BLOCK: tl.constexpr) -> None:
    i = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    live = i < n
    tl.store(out + i, tl.load(a + i, mask=live) + tl.load(b + i, mask=live), mask=live)


@triton.jit  # type: ignore[untyped-decorator]
def softmax(x: tl.tensor, out: tl.tensor, cols: tl.tensor, BLOCK: tl.constexpr) -> None:
    c = tl.arange(0, BLOCK)
    at = tl.program_id(0) * cols + c
    v = tl.load(x + at, mask=c < cols, other=float("-inf"))
    e = tl.exp(v - tl.max(v, axis=0))
    tl.store(out + at, e / tl.sum(e, axis=0), mask=c < cols)


@triton.jit  # type: ignore[untyped-decorator]
def layernorm_fwd(
    x: tl.tensor,
    gamma: tl.tensor,
    beta: tl.tensor,
    y: tl.tensor,
    mean: tl.tensor,
    rstd: tl.tensor,
    cols: tl.tensor,
    eps: tl.tensor,
    BLOCK: tl.constexpr,
) -> None:
    row = tl.program_id(0)
    c = tl.arange(0, BLOCK)
    live = c < cols
    v = tl.load(x + row * cols + c, mask=live, other=0.0)
    mu = tl.sum(v, axis=0) / cols
    d = tl.where(live, v - mu, 0.0)
    inv = 1.0 / tl.sqrt(tl.sum(d * d, axis=0) / cols + eps)
    tl.store(y + row * cols + c, d * inv * tl.load(gamma + c, mask=live) + tl.load(beta + c, mask=live), mask=live)
    tl.store(mean + row, mu)
    tl.store(rstd + row, inv)


@triton.jit  # type: ignore[untyped-decorator]
def matmul(
    a: tl.tensor,
    b: tl.tensor,
    c: tl.tensor,
    M: tl.tensor,
    N: tl.tensor,
    K: tl.tensor,
    BM: tl.constexpr,
    BN: tl.constexpr,
    BK: tl.constexpr,
    PRECISION: tl.constexpr,
) -> None:
    m = tl.program_id(0) * BM + tl.arange(0, BM)[:, None]
    n = tl.program_id(1) * BN + tl.arange(0, BN)[None, :]
    acc = tl.zeros((BM, BN), tl.float32)
    for k0 in range(0, K, BK):
        k = k0 + tl.arange(0, BK)
        lhs = tl.load(a + m * K + k[None, :], mask=(m < M) & (k[None, :] < K), other=0.0)
        rhs = tl.load(b + k[:, None] * N + n, mask=(k[:, None] < K) & (n < N), other=0.0)
        acc = tl.dot(lhs, rhs, acc, input_precision=PRECISION, out_dtype=tl.float32)
    tl.store(c + m * N + n, acc.to(c.dtype.element_ty), mask=(m < M) & (n < N))


@triton.jit  # type: ignore[untyped-decorator]
def attention_causal(
    q: tl.tensor,
    k: tl.tensor,
    v: tl.tensor,
    out: tl.tensor,
    lse: tl.tensor,
    seq: tl.tensor,
    scale: tl.tensor,
    D: tl.constexpr,
    BQ: tl.constexpr,
    BKV: tl.constexpr,
) -> None:
    head = tl.program_id(1) * seq
    i = tl.program_id(0) * BQ + tl.arange(0, BQ)
    d = tl.arange(0, D)[None, :]
    query = tl.load(q + (head + i[:, None]) * D + d, mask=i[:, None] < seq, other=0.0)
    top = tl.zeros((BQ,), tl.float32) - float("inf")
    z = tl.zeros((BQ,), tl.float32)
    acc = tl.zeros((BQ, D), tl.float32)
    for j0 in range(0, tl.minimum((tl.program_id(0) + 1) * BQ, seq), BKV):
        j = j0 + tl.arange(0, BKV)
        at = (head + j[:, None]) * D + d
        s = tl.dot(query, tl.trans(tl.load(k + at, mask=j[:, None] < seq, other=0.0))) * (scale * 1.4426950408889634)
        s = tl.where(j[None, :] <= i[:, None], s, float("-inf"))
        new_top = tl.maximum(top, tl.max(s, 1))
        w = tl.exp2(s - new_top[:, None])
        fade = tl.exp2(top - new_top)
        z = z * fade + tl.sum(w, 1)
        acc = tl.dot(w.to(tl.float16), tl.load(v + at, mask=j[:, None] < seq, other=0.0), acc * fade[:, None])
        top = new_top
    tl.store(out + (head + i[:, None]) * D + d, acc / z[:, None], mask=i[:, None] < seq)
    tl.store(lse + head + i, (top + tl.log2(z)) * 0.6931471805599453, mask=i < seq)


TILES = {"BM": 64, "BN": 64, "BK": 32}
KERNELS: dict[str, tuple[Any, dict[str, Any]]] = {
    "vec_add_4m_f32": (vec_add, {"BLOCK": 1024}),
    "softmax_4096x1000_f32": (softmax, {"BLOCK": 1024}),
    "layernorm_4096x768_f32": (layernorm_fwd, {"BLOCK": 1024}),
    "matmul_512_f16": (matmul, {**TILES, "PRECISION": None}),
    "matmul_512_f32_ieee": (matmul, {**TILES, "PRECISION": "ieee"}),
    "attention_4x512x64_f16": (attention_causal, {"D": 64, "BQ": 64, "BKV": 64}),
}


def seconds_of(name: str) -> float:
    kernel, constants = KERNELS[name]
    launch = json.loads((timing.ROOT / "conformance/full_size" / name / "case.json").read_text())
    types = {"f16": torch.float16, "f32": torch.float32}
    arguments = [
        torch.randn(value["shape"]).to(types[value["type"]]) if isinstance(value, dict) else value
        for value in launch["args"]
    ]
    run = functools.partial(kernel[tuple(launch["grid"])], *arguments, **constants)
    return min(timeit.repeat(run, timer=time.process_time, number=1, repeat=3))


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(json.dumps({name: seconds_of(name) for name in KERNELS}))
