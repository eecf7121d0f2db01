"""A case folder of the bundle. Its case.json also has the `types` of the entry's arguments."""

import json
import math
import random
import shutil
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PACKINGS = {"f16": "e", "f32": "f", "f64": "d"}
# A prime, so that no two rows of a generated array are alike.
RANDOM_PERIOD = 65521


class Skipped(Exception):
    """This machine cannot do the check, which says nothing against the product."""


@dataclass
class Array:
    header: bytes  # Of a .npy file of version 1.
    data: bytes

    @staticmethod
    def read(path: Path) -> "Array":
        whole = path.read_bytes()
        start = 10 + int.from_bytes(whole[8:10], "little")
        return Array(whole[:start], whole[start:])

    @staticmethod
    def random(shape: list[int], element: str, seed: int) -> "Array":
        draw = random.Random(seed).gauss
        period = struct.pack(f"<{RANDOM_PERIOD}{PACKINGS[element]}", *(draw(0, 1) for _ in range(RANDOM_PERIOD)))
        size = struct.calcsize(PACKINGS[element])
        fields = f"{{'descr': '<f{size}', 'fortran_order': False, 'shape': {tuple(shape)}}}\n".encode()
        data = period * math.ceil(math.prod(shape) / RANDOM_PERIOD)
        return Array(b"\x93NUMPY\1\0" + len(fields).to_bytes(2, "little") + fields, data[: math.prod(shape) * size])

    def write(self, path: Path) -> None:
        path.write_bytes(self.header + self.data)


def word_of(value: Any, element: str) -> int:
    if element in PACKINGS:
        return int.from_bytes(struct.pack(f"<{PACKINGS[element]}", float(value)), "little")
    if not element.startswith("i"):
        raise Skipped(f"the bundle cannot pass an argument of type {element}")
    return int(value) % 2**64


class Case:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.fields: dict[str, Any] = json.loads((folder / "case.json").read_text())
        self.grid: list[int] = [*self.fields.get("grid", []), 1, 1, 1][:3]

    def with_arrays(self, folder: Path) -> "Case":
        """A copy, with a file for each array that is given by its shape alone."""
        shutil.copytree(self.folder, folder)
        arguments = list(self.fields["args"])
        for number, argument in enumerate(arguments):
            if isinstance(argument, dict):
                arguments[number] = f"arg{number}.npy"
                Array.random(argument["shape"], argument["type"], number).write(folder / arguments[number])
        (folder / "case.json").write_text(json.dumps(self.fields | {"args": arguments}))
        return Case(folder)

    def arguments(self) -> list[Array | int]:
        """Each scalar is given by its bits."""
        return [
            Array.read(self.folder / value) if kind.startswith("!tt.ptr") else word_of(value, kind)
            for value, kind in zip(self.fields["args"], self.fields["types"], strict=True)
        ]
