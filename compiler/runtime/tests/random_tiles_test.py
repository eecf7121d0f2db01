"""Takes random programs of integer tiles through every pass to the CPU. Each step must give the same bits."""

import json
import random
import subprocess

import numpy as np
import pytest

SIZES = [1, 1, 2, 3, 5, 8, 17]
BUFFER = "memref<40000xi32>"
MIDDLE = 20000


def tile(shape, element="i32"):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>" if shape else element


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.tiles = []  # Names and shapes.

    def value(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def define(self, text, shape):
        self.tiles.append((self.value(text), shape))
        return self.tiles[-1][0]

    def any_tile(self):
        return self.random.choice([entry for entry in self.tiles if entry[1]][-6:])

    def tile_of(self, shape):
        names = [name for name, known in self.tiles if known == shape]
        return self.random.choice(names) if names else self.load(shape)

    def index(self, number):
        """Return an index that the passes cannot see through, as %zero is an argument."""
        return self.value(f"arith.addi %zero, {self.value(f'arith.constant {number} : index')} : index")

    def mixed(self, numbers):
        return ", ".join(self.random.choice([str, str, self.index])(number) for number in numbers)

    def place(self, shape):
        """Return the text of a place, and the types that go with it."""
        offset, types = self.index(MIDDLE + self.random.randrange(9)), BUFFER
        if shape and self.random.random() < 0.3:
            part = [self.random.choice([1, size]) for size in shape]
            offset = self.value(f"arith.andi {self.tile_of(part)}, {self.splat(63, part)} : {tile(part)}")
            offset = self.value(f"arith.addi {offset}, {self.splat(MIDDLE, part)} : {tile(part)}")
            types += f", {tile(part)}"
        text = f"{self.random.choice(['%a', '%b'])}[{offset}]"
        if shape:
            text += f" strides [{self.mixed(self.random.choice([1, 1, 1, 0, -1, 2, 17, 300]) for _ in shape)}]"
        if shape and self.random.random() < 0.5:
            text += f" valid [{self.mixed(self.random.choice([size, size - 1, size // 2, -2, 99]) for size in shape)}]"
        if self.random.random() < 0.3:
            mask = self.value(f"arith.trunci {self.tile_of(shape)} : {tile(shape)} to {tile(shape, 'i1')}")
            text += f" mask {mask}"
        return text, types

    def splat(self, number, shape):
        return self.value(f"arith.constant dense<{number}> : {tile(shape)}")

    def load(self, shape=None):
        if shape is None:
            shape = self.random.choices(SIZES, k=self.random.randint(1, 3))
        text, types = self.place(shape)
        op = "load" if types == BUFFER else "gather"
        return self.define(f"tile.{op} {text} fill %fill : {types} -> {tile(shape)}", shape)

    def store(self, entry=None):
        name, shape = entry or self.any_tile()
        text, types = self.place(shape)
        self.lines.append(f"tile.{'store' if types == BUFFER else 'scatter'} {name}, {text} : {tile(shape)}, {types}")

    def arithmetic(self):
        name, shape = self.any_tile()
        iota = self.value(f"tile.iota {self.random.randrange(len(shape))} : {tile(shape)}")
        other = self.random.choice([iota, self.tile_of(shape), self.load(shape)])
        self.define(f"arith.{self.random.choice(['addi', 'muli', 'xori'])} {name}, {other} : {tile(shape)}", shape)

    def broadcast(self):
        name, shape = self.any_tile()
        wider = [self.random.choice(SIZES) if size == 1 else size for size in shape]
        self.define(f"tile.broadcast {name} : {tile(shape)} -> {tile(wider)}", wider)

    def reshape(self):
        name, shape = self.any_tile()
        changed = [size for size in shape if size > 1]
        if len(changed) < 3:
            changed.insert(self.random.randint(0, len(changed)), 1)
        if self.random.random() < 0.5:
            self.random.shuffle(changed)
        self.define(f"tile.reshape {name} : {tile(shape)} -> {tile(changed)}", changed)

    def transpose(self):
        name, shape = self.any_tile()
        order = self.random.sample(range(len(shape)), len(shape))
        turned = [shape[axis] for axis in order]
        self.define(f"tile.transpose {name} {order} : {tile(shape)} -> {tile(turned)}", turned)

    def window(self):
        name, shape = self.any_tile()
        offsets = [self.random.randrange(size) for size in shape]
        steps = [self.random.randint(1, 2) for _ in shape]
        part = [len(range(*axis)) for axis in zip(offsets, shape, steps, strict=True)]
        where = f"{name} [{self.mixed(offsets)}] steps {steps}"
        self.define(f"tile.slice {where} : {tile(shape)} -> {tile(part)}", part)
        self.define(f"tile.insert {self.load(part)} into {where} : {tile(part)} into {tile(shape)}", shape)

    def fold(self):
        name, shape = self.any_tile()
        axis = self.random.randrange(len(shape))
        op, flag = self.random.choice([("reduce", ""), ("reduce", ""), ("scan", ""), ("scan", "reverse")])
        result = shape if op == "scan" else shape[:axis] + shape[axis + 1 :]
        region = "{ ^bb0(%x: i32, %y: i32): %z = arith.subi %x, %y : i32 tile.yield %z : i32 }"
        self.define(f"tile.{op} {name} axis {axis} {flag} : ({tile(shape)}) -> {tile(result)} {region}", result)

    def dot(self):
        name, a = self.any_tile()
        if len(a) > 1:
            columns = self.random.choice(SIZES)
            b, c = [*a[:-2], a[-1], columns], [*a[:-1], columns]
            self.define(f"tile.dot {name}, {self.tile_of(b)}, {self.tile_of(c)} : {tile(a)}, {tile(b)} -> {tile(c)}", c)

    def loop(self):
        name, shape = self.any_tile()
        outer, carried = list(self.tiles), f"%t{len(self.lines)}"
        bounds = f"%zero to {self.index(self.random.randint(0, 3))} step {self.index(1)}"
        result = self.value(f"scf.for {carried}_i = {bounds} iter_args({carried} = {name}) -> ({tile(shape)}) {{")
        self.tiles.append((carried, shape))
        self.add_ops(4)
        self.lines.append(f"scf.yield {self.tile_of(shape)} : {tile(shape)} }}")
        self.tiles = [*outer, (result, shape)]

    def add_ops(self, count):
        kinds = [self.load, self.store, self.arithmetic, self.arithmetic, self.broadcast, self.reshape]
        kinds += [self.transpose, self.window, self.fold, self.dot, self.loop]
        for kind in self.random.choices(kinds, k=count):
            kind()

    def text(self):
        self.load()
        self.add_ops(14)
        for entry in self.random.sample(self.tiles, min(6, len(self.tiles))):
            self.store(entry)
        header = f"func.func @main(%a: {BUFFER}, %b: {BUFFER}, %zero: index, %fill: i32) {{"
        return "\n".join([header, *self.lines, "return", "}"])


@pytest.mark.parametrize("seed", range(40))
def test_every_step_is_identical(tmp_path, seed):
    (tmp_path / "program.mlir").write_text(Program(seed).text())
    command = ["tilecheck", "diff", str(tmp_path / "program.mlir"), "--on", "cpu", "--json"]
    for number, name in enumerate("ab"):
        np.save(tmp_path / f"{name}.npy", np.random.default_rng(number).integers(-(2**31), 2**31, 2 * MIDDLE, "i4"))
        command += ["--arg", str(tmp_path / f"{name}.npy")]
    done = subprocess.run([*command, "--arg", "0", "--arg", "-7"], capture_output=True, text=True, check=False)
    assert json.loads(done.stdout)["verdict"] == "identical", done.stdout[-1500:] + done.stderr
