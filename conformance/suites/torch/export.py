"""Writes the cases of this folder that are missing. It needs PyTorch and torch-mlir."""

import copy
import importlib.metadata
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch_mlir import fx

Example = tuple[Any, list[Any]]
TYPES = {"float32": "f32", "int64": "i64"}


def module_of(function: Callable[..., Any]) -> Any:
    module = nn.Module()
    module.forward = function
    return module


def classifier() -> Example:
    features = [nn.Conv2d(2, 4, 3, padding=1), nn.BatchNorm2d(4), nn.ReLU(), nn.MaxPool2d(2)]
    features.append(nn.Conv2d(4, 4, 2, groups=4))
    return nn.Sequential(*features, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 3)), [torch.randn(1, 2, 8, 8)]


def decoder() -> Example:
    layers = [nn.ConvTranspose2d(2, 3, 3, 2, 1), nn.GroupNorm(1, 3), nn.SiLU()]
    return nn.Sequential(*layers), [torch.randn(1, 2, 3, 3)]


def embedding() -> Example:
    return nn.Sequential(nn.Embedding(9, 8), nn.LayerNorm(8), nn.GELU(), nn.LogSoftmax(-1)), [torch.randint(9, (2, 3))]


def attention() -> Example:
    module = module_of(lambda q, k, v: functional.scaled_dot_product_attention(q, k, v, is_causal=True))
    return module, list(torch.randn(3, 1, 2, 4, 8))


def ranking() -> Example:
    return module_of(lambda x: (*x.sort(1), x.cumsum(1))), [torch.randn(3, 5)]


def scatter() -> Example:
    arguments = [torch.randn(4, 3), torch.randint(4, (5, 3)), torch.randn(5, 3)]
    return module_of(lambda x, index, updates: x.scatter_add(0, index, updates)), arguments


CASES = {"tosa": [classifier, decoder, embedding, attention], "linalg-on-tensors": [attention, ranking, scatter]}


def write_case(folder: Path, make: Callable[[], Example], form: str) -> None:
    torch.manual_seed(0)
    module, arguments = make()
    module.eval().requires_grad_(False)
    arguments = [argument.clone() for argument in arguments]
    exact = copy.deepcopy(module).double()(*(x.double() if x.is_floating_point() else x for x in arguments))
    program = fx.export_and_import(module, *arguments, output_type=form)
    folder.mkdir()
    (folder / "program.mlir").write_text(str(program))
    for number, argument in enumerate(arguments):
        np.save(folder / f"arg{number}.npy", argument.numpy())
    expect = {}
    for number, result in enumerate(exact if isinstance(exact, tuple) else [exact]):
        name, array = f"result{number}", (result.float() if result.is_floating_point() else result).numpy()
        np.save(folder / f"{name}.expected.npy", np.ascontiguousarray(array))
        expect[name] = {"file": f"{name}.expected.npy", "type": TYPES[array.dtype.name], "rtol": 2e-6, "atol": 2e-6}
    description = {"entry": "main", "args": [f"arg{number}.npy" for number in range(len(arguments))], "expect": expect}
    description |= {"oracle": "PyTorch, float64", "producer": f"torch-mlir {importlib.metadata.version('torch-mlir')}"}
    (folder / "case.json").write_text(json.dumps(description, indent=1) + "\n")


if __name__ == "__main__":
    for form, makers in CASES.items():
        for make in makers:
            if not (folder := Path(__file__).parent / f"{make.__name__}_{form.partition('-')[0]}").exists():
                write_case(folder, make, form)
