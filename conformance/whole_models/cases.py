"""Writes ResNet-18 and GPT-2 small as case folders with random weights, 550 MB in all. Usage: cases.py FOLDER

Each program is what torch-mlir makes of a model of tools/benchmarks/model_zoo.py, whose weights are its arguments.
"""

import gzip
import json
import math
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODELS = ("resnet18", "gpt2")
VOCABULARY = 50257


def argument_types(program: str) -> list[tuple[list[int], str]]:
    signature = program.partition("func.func @main(")[2].partition(") ->")[0]
    types = re.findall(r"tensor<([\dx]+)x(\w+)>", signature)
    return [([int(size) for size in shape.split("x")], element) for shape, element in types]


def draw(random: np.random.Generator, shape: list[int], element: str, is_input: bool) -> NDArray[Any]:
    """Weights are scaled so that activations keep their size from layer to layer."""
    if element == "i64":
        return random.integers(VOCABULARY, size=shape)
    deviation = {1: 0.1, 2: 0.02, 4: 1 / math.sqrt(math.prod(shape[1:]))}[len(shape)]
    return random.standard_normal(shape, np.float32) * np.float32(1 if is_input else deviation)


def write_case(root: Path, name: str) -> Path:
    folder = root / name
    folder.mkdir(parents=True, exist_ok=True)
    program = gzip.decompress((Path(__file__).parent / name / "program.mlir.gz").read_bytes()).decode()
    random = np.random.default_rng(0)
    files = []
    for number, (shape, element) in enumerate(argument_types(program)):
        files.append(f"arg{number}.npy")
        np.save(folder / files[-1], draw(random, shape, element, is_input=number == 0))
    (folder / "program.mlir").write_text(program)
    (folder / "case.json").write_text(json.dumps({"entry": "main", "args": files}))
    return folder


def main() -> None:
    for name in MODELS:
        write_case(Path(sys.argv[1]), name)


if __name__ == "__main__":
    main()
