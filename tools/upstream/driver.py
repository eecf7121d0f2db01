"""Writes an MLIR function that calls a program's entry on given arrays, and prints the bits of all its outputs.

It uses only spellings that every release from 16 on reads.
"""

import dataclasses
import itertools
import re

import numpy as np
from numpy.typing import NDArray

NAME = "native_driver"
FLOAT_WIDTHS = {"f16": 16, "bf16": 16, "f32": 32, "f64": 64}


@dataclasses.dataclass(frozen=True)
class Type:
    text: str
    kind: str  # scalar, vector, tensor or memref
    shape: tuple[str, ...]
    element: str

    def holding(self, element: str) -> str:
        return element if self.kind == "scalar" else shaped(self.kind, self.shape, element)


def shaped(kind: str, shape: tuple[object, ...], element: str) -> str:
    return f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"


def parse_type(text: str) -> Type:
    match = re.match(r"(vector|tensor|memref)<((?:[\d?]+x)*)(\w+)", text)
    if not match:
        return Type(text, "scalar", (), text)
    return Type(text, match[1], tuple(match[2].split("x")[:-1]), match[3])


def parse_types(text: str) -> list[Type]:
    """Splits a list at the commas that are in no brackets."""
    parts, depth = [""], 0
    for token in re.findall(r"->|.", text):
        depth += (token in "<([") - (token in ">)]")
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [parse_type(part.strip()) for part in parts if part.strip()]


def signature(generic: str, entry: str) -> tuple[list[Type], list[Type]]:
    """The argument and result types of a function, from a module in generic form."""
    match = re.search(
        rf'function_type = \((.*)\) -> \(?(.*?)\)?, (?:res_attrs.*)?sym_name = "{re.escape(entry)}"', generic
    )
    if not match:
        raise ValueError(f"there is no function @{entry}")
    return parse_types(match[1]), parse_types(match[2])


def literal(array: NDArray[np.generic], element: str) -> str:
    if array.ndim > 0:
        return "[" + ", ".join(literal(np.asarray(row), element) for row in array) + "]"
    if element in FLOAT_WIDTHS:
        return hex(int(array.view(f"u{array.itemsize}")))
    return str(array.item()).lower()


class Driver:
    def __init__(self) -> None:
        self.globals = ["func.func private @printI64(i64)", "func.func private @printNewline()"]
        self.lines: list[str] = []
        self.names = (f"%driver{number}" for number in itertools.count())

    def add(self, op: str) -> str:
        name = next(self.names)
        self.lines.append(f"{name} = {op}")
        return name

    def index(self, value: int) -> str:
        return self.add(f"arith.constant {value} : index")

    def argument(self, type_: Type, array: NDArray[np.generic]) -> str:
        values = literal(array, type_.element)
        if type_.kind == "scalar":
            return self.add(f"arith.constant {values}" + ("" if type_.text == "i1" else f" : {type_.text}"))
        static = shaped(type_.kind, array.shape, type_.element)
        dense = f"dense<{values if array.size else ''}>"
        if type_.kind == "memref":
            symbol = f"@driver_global{len(self.globals)}"
            self.globals.append(f'memref.global "private" {symbol} : {static} = {dense} {{alignment = 64}}')
            value = self.add(f"memref.get_global {symbol} : {static}")
        else:
            value = self.add(f"arith.constant {dense} : {static}")
        return value if static == type_.text else self.add(f"{type_.kind}.cast {value} : {static} to {type_.text}")

    def bits(self, value: str, type_: Type) -> str:
        """Of a scalar or a vector, zero-extended to 64."""
        element = type_.element
        if element in FLOAT_WIDTHS:
            element = f"i{FLOAT_WIDTHS[element]}"
            value = self.add(f"arith.bitcast {value} : {type_.text} to {type_.holding(element)}")
        if element == "i64":
            return value
        cast = "index_cast" if element == "index" else "extui"
        return self.add(f"arith.{cast} {value} : {type_.holding(element)} to {type_.holding('i64')}")

    def spill(self, value: str, type_: Type) -> tuple[str, Type]:
        buffer_type = shaped("memref", type_.shape, "i64")
        bits, buffer, zero = self.bits(value, type_), self.add(f"memref.alloc() : {buffer_type}"), self.index(0)
        origin = ", ".join([zero] * len(type_.shape))
        self.lines.append(f"vector.transfer_write {bits}, {buffer}[{origin}] : {type_.holding('i64')}, {buffer_type}")
        return buffer, parse_type(buffer_type)

    def print_elements(self, value: str, type_: Type) -> None:
        if type_.kind == "vector":
            value, type_ = self.spill(value, type_)
        indices = [next(self.names) for _ in type_.shape]
        for axis, index in enumerate(indices):
            size = self.add(f"{type_.kind}.dim {value}, {self.index(axis)} : {type_.text}")
            self.lines.append(f"scf.for {index} = {self.index(0)} to {size} step {self.index(1)} {{")
        if type_.kind != "scalar":
            read = "tensor.extract" if type_.kind == "tensor" else "memref.load"
            value = self.add(f"{read} {value}[{', '.join(indices)}] : {type_.text}")
        self.lines.append(f"func.call @printI64({self.bits(value, parse_type(type_.element))}) : (i64) -> ()")
        self.lines += ["func.call @printNewline() : () -> ()", *"}" * len(indices)]


def driver_text(
    entry: str, types: tuple[list[Type], list[Type]], arrays: list[NDArray[np.generic]], buffers: list[int]
) -> str:
    """It prints the arguments whose positions are in `buffers`, then the results."""
    inputs, outputs = types
    driver = Driver()
    arguments = [driver.argument(type_, array) for type_, array in zip(inputs, arrays, strict=True)]
    results = [next(driver.names) for _ in outputs]
    function_type = " -> ".join(f"({', '.join(type_.text for type_ in side)})" for side in types)
    assignment = f"{', '.join(results)} = " if results else ""
    driver.lines.append(f"{assignment}func.call @{entry}({', '.join(arguments)}) : {function_type}")
    for position in buffers:
        driver.print_elements(arguments[position], inputs[position])
    for value, type_ in zip(results, outputs, strict=True):
        driver.print_elements(value, type_)
    return "\n".join([*driver.globals, f"func.func @{NAME}() {{", *driver.lines, "return", "}"])
