"""What each kernel of conformance/full_size computes, in PyTorch."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

# It takes the kernel's arguments.
Formula = Callable[[list[Any]], Any]


def causal_attention(args: list[Any]) -> Any:
    query, key, value = (tensor[None] for tensor in args[:3])
    return functional.scaled_dot_product_attention(query, key, value, is_causal=True, scale=args[6])[0]


def layer_norm(args: list[Any]) -> Any:
    return functional.layer_norm(args[0], (args[6],), args[1], args[2], args[7])


# For each case: the output that it writes, and PyTorch's way to compute that.
FORMULAS: dict[str, tuple[str, Formula]] = {
    "attention_4x512x64_f16": ("arg3", causal_attention),
    "dense_layer_512_f32": ("result0", lambda args: torch.addmm(args[2], args[0], args[1]).relu_()),
    "layernorm_4096x768_f32": ("arg3", layer_norm),
    "linalg_softmax_2048x1000_f32": ("result0", lambda args: torch.softmax(args[0], 1)),
    "matmul_512_f16": ("arg2", lambda args: torch.matmul(args[0], args[1], out=args[2])),
    "matmul_512_f32_ieee": ("arg2", lambda args: torch.matmul(args[0], args[1], out=args[2])),
    "softmax_4096x1000_f32": ("arg1", lambda args: torch.softmax(args[0], 1)),
    "vec_add_4m_f32": ("arg2", lambda args: torch.add(args[0], args[1], out=args[2])),
}
