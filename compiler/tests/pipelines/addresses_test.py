"""Random address and mask expressions, on scalars that make them wrap, must mean the same once they are structured."""

import random
import subprocess

import numpy as np
import pytest

PASSES = "canonicalize,carry-offsets,structure-accesses,canonicalize,cse,licm"
SHAPE = (4, 8)
BUFFER_SIZE = 1 << 13
LARGEST = 2**31 - 1


def tile(element, shape=SHAPE):
    return f"tensor<{shape[0]}x{shape[1]}x{element}>"


class Kernel:
    """%small is a few lanes' worth, and may make addresses. %edge is near a limit, and must cancel out of them."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []

    def op(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def binary(self, name, a, b, element="i32"):
        return self.op(f"arith.{name} {a}, {b} : {tile(element)}")

    def cast(self, name, value, source, result):
        return self.op(f"arith.{name} {value} : {tile(source)} to {tile(result)}")

    def splat(self, scalar, element="i32"):
        return self.op(f"tile.broadcast {scalar} : {element} -> {tile(element)}")

    def constant(self, *choices):
        return self.op(f"arith.constant dense<{self.random.choice(choices)}> : {tile('i32')}")

    def uniform(self):
        return self.splat("%small") if self.random.random() < 0.5 else self.constant(-2, 0, 1, 3, 8)

    def lanes(self):
        axis = self.random.randrange(2)
        shape = (1, SHAPE[1]) if axis else (SHAPE[0], 1)
        line = self.op(f"tile.iota 0 : tensor<{SHAPE[axis]}xi32>")
        if self.random.random() < 0.5:
            shaped = self.op(f"tile.reshape {line} : tensor<{SHAPE[axis]}xi32> -> {tile('i32', shape)}")
        else:
            across = tile("i32", shape[::-1])
            shaped = self.op(f"tile.reshape {line} : tensor<{SHAPE[axis]}xi32> -> {across}")
            shaped = self.op(f"tile.transpose {shaped} [1, 0] : {across} -> {tile('i32', shape)}")
        return self.op(f"tile.broadcast {shaped} : {tile('i32', shape)} -> {tile('i32')}")

    def offsets(self, depth):
        if depth == 0:
            return self.lanes()
        inner = self.offsets(depth - 1)
        edge = self.splat("%edge")
        choices = [
            lambda: self.binary(self.random.choice(["addi", "subi"]), inner, self.offsets(depth - 1)),
            lambda: self.binary("addi", self.uniform(), inner),
            lambda: self.binary("muli", self.uniform(), inner),
            lambda: self.binary("shli", inner, self.constant(1, 2)),
            lambda: self.binary(self.random.choice(["remsi", "divsi", "remui"]), inner, self.constant(3, 8, 11)),
            lambda: self.binary("remsi", self.binary("addi", inner, edge), self.constant(9, 40)),
            lambda: self.binary("subi", self.binary("addi", inner, edge), edge),
            lambda: self.cast("extsi", self.cast("trunci", self.binary("addi", inner, edge), "i32", "i8"), "i8", "i32"),
            lambda: self.op(f"arith.select {self.mask(0)}, {inner}, {self.lanes()} : {tile('i1')}, {tile('i32')}"),
        ]
        return self.random.choice(choices)()

    def mask(self, depth):
        if depth > 0:
            return self.binary(self.random.choice(["andi"] * 4 + ["ori"]), self.mask(depth - 1), self.mask(0), "i1")
        aligned = self.binary("muli", self.splat("%edge"), self.constant(1, 4, 8))
        start = self.random.choice([aligned, self.uniform()])
        sides = [self.binary("addi", start, self.lanes() if self.random.random() < 0.9 else self.uniform())]
        sides.append(self.binary("addi", self.random.choice([start, start, aligned]), self.constant(0, 2, 3, 7)))
        element = self.random.choice(["i32", "i32", "i64"])
        if element == "i64":
            sides = [self.cast(self.random.choice(["extsi", "extui"]), side, "i32", "i64") for side in sides]
        relation = self.random.choice(["lt", "le"] * 3 + ["gt", "ge"])
        if self.random.random() < 0.3:
            sides.reverse()
            relation = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}[relation]
        return self.binary(f"cmpi {self.random.choice('ssu')}{relation},", *sides, element)

    def text(self):
        pointers = tile("!tt.ptr<i32>")
        middle = self.op(f"arith.constant {BUFFER_SIZE // 2} : i32")
        at = self.splat(self.op(f"tile.addptr %x, {middle} : !tt.ptr<i32>, i32"), "!tt.ptr<i32>")
        for _ in range(2):
            at = self.op(f"tile.addptr {at}, {self.offsets(self.random.randrange(3))} : {pointers}, {tile('i32')}")
        mask = self.mask(self.random.randrange(3))
        values = self.op(f"tile.gather {at} mask {mask} fill {middle} : {pointers} -> {tile('i32')}")
        return "\n".join(
            [
                f"func.func @f(%x: !tt.ptr<i32>, %small: i32, %edge: i32) -> {tile('i32')} {{",
                *self.lines,
                f"return {values} : {tile('i32')}",
                "}",
            ]
        )


@pytest.mark.parametrize("seed", range(200))
def test_structuring_keeps_the_meaning(diff, tmp_path, seed):
    program = tmp_path / "program.mlir"
    program.write_text(Kernel(seed).text())
    np.save(tmp_path / "x.npy", np.arange(BUFFER_SIZE, dtype=np.int32))
    for small, edge in [(2, 5), (-3, LARGEST - 2), (5, -3), (1, -LARGEST), (0, LARGEST // 8)]:
        report = diff(program, "--passes", PASSES, "--arg", tmp_path / "x.npy", "--arg", small, "--arg", edge)
        assert report["verdict"] == "identical", report


def test_the_kernels_reach_every_outcome():
    command = ["tilecheck", "opt", "-", "--passes", PASSES]
    outputs = [subprocess.check_output(command, input=Kernel(seed).text(), text=True) for seed in range(100)]
    for outcome in ["tile.load", "tile.gather", "scf.if", " valid [", " mask %"]:
        assert any(outcome in output for output in outputs), outcome
