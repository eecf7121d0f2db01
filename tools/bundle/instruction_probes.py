"""A case for each PTX instruction that the interpreter knows, on edge values.

The interpreter runs the instruction as inline PTX in program.mlir, and the device runs it in kernel.ptx.
"""

import itertools
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

LANES = 1024
# PTX's name for each float format: MLIR's, and NumPy's.
FLOATS: dict[str, tuple[str, Any]] = {
    "e4m3": ("f8E4M3FN", ml_dtypes.float8_e4m3fn),
    "e5m2": ("f8E5M2", ml_dtypes.float8_e5m2),
    "f16": ("f16", np.float16),
    "bf16": ("bf16", ml_dtypes.bfloat16),
    "tf32": ("f32", np.float32),
    "f32": ("f32", np.float32),
    "f64": ("f64", np.float64),
}
# Ties and limits of the formats that a value may be converted to.
LANDMARKS = [0.5, 1.5, 2.5, -2.5, 1 / 3, 1 + 2**-8, 1 + 2**-11, 1.5 * 2**-24, 465, 61440, 65520, 2**31, -(2**31), 2**63]
ROUNDINGS = ["rn", "rz", "rm", "rp"]
# PTX bounds the error of sin and cos only this far.
LARGEST_ANGLE = 100 * math.pi


@dataclass(frozen=True)
class Probe:
    name: str
    text: str  # $0 is the result.
    types: tuple[str, ...]  # Of the result, and of each source.
    architecture: int = 80


def probe(name: str, *types: str, architecture: int = 80) -> Probe:
    registers = ", ".join(f"${number}" for number in range(len(types)))
    return Probe(name, f"{name} {registers};", types, architecture)


def uniform(name: str, sources: int, architecture: int = 80) -> Probe:
    """All its operands have the type that ends its name."""
    return probe(name, *[name.rpartition(".")[2]] * (sources + 1), architecture=architecture)


def comparison(name: str) -> Probe:
    operand = name.rpartition(".")[2]
    return Probe(name, f"{{ .reg .pred p; {name} p, $1, $2; selp.b32 $0, 1, 0, p; }}", ("b32", operand, operand))


def conversion(name: str, architecture: int = 80) -> Probe:
    to, source = name.split(".")[-2:]
    count = 2 if to.endswith("x2") and not source.endswith("x2") else 1
    return probe(name, to, *[source] * count, architecture=architecture)


def spellings(*choices: str | list[str]) -> Iterator[str]:
    """Joins one word of each list with dots. A string is a list of words with spaces between, and `-` is no word."""
    for words in itertools.product(*(choice.split() if isinstance(choice, str) else choice for choice in choices)):
        yield ".".join(word for word in words if word != "-")


def float_probes() -> Iterator[Probe]:
    for sources, names in [
        (2, spellings("add sub mul div", ROUNDINGS, "f32 f64")),
        (2, spellings("add mul", "rn", "ftz sat", "f32")),
        (2, spellings("add sub mul", "rn", "f16 f16x2")),
        (2, spellings("div", "approx full", "- ftz", "f32")),
        (2, spellings("min max", "- NaN", "f32 f16 bf16 f16x2 bf16x2")),
        (2, ["min.f64", "max.f64", "min.ftz.f32", "copysign.f32", "copysign.f64"]),
        (3, spellings("fma", ROUNDINGS, "f32 f64")),
        (3, spellings("fma.rn", "- relu", "f16 bf16 f16x2 bf16x2")),
        (3, ["mad.rn.f32", "fma.rn.ftz.f32", "fma.rn.sat.f32"]),
        (1, spellings("neg abs", "f16 bf16 f32 f64 f16x2")),
        (1, spellings("sqrt rcp", ROUNDINGS, "f32 f64")),
        (1, spellings("sqrt rcp rsqrt ex2 lg2 sin cos", "approx", "- ftz", "f32")),
        (1, ["tanh.approx.f32", "tanh.approx.f16", "ex2.approx.f16", "rsqrt.approx.f64"]),
    ]:
        yield from (uniform(name, sources) for name in names)
    yield from (uniform(name, 2, 90) for name in spellings("add sub mul", "rn", "bf16 bf16x2"))
    yield from map(comparison, spellings("setp", "eq ne lt le gt ge equ neu ltu leu gtu geu num nan", "f32"))
    yield from map(comparison, ["setp.lt.ftz.f32", "setp.lt.f16", "setp.geu.f64"])


def integer_probes() -> Iterator[Probe]:
    for sources, names in [
        (2, spellings("add sub min max mul.lo mul.hi", "s16 s32 u32 s64 u64")),
        (2, spellings("and or xor", "b32 b64")),
        (3, spellings("mad.lo mad.hi sad", "s32 u32")),
        (3, ["prmt.b32", "bfe.s32", "bfe.u32", *spellings("shf", "l r", "wrap clamp", "b32")]),
        (4, ["bfi.b32"]),
        (1, [*spellings("abs neg", "s32 s64"), *spellings("not brev", "b32 b64"), "popc.b32", "clz.b32"]),
    ]:
        yield from (uniform(name, sources) for name in names)
    for name in [*spellings("shl", "b16 b32 b64"), *spellings("shr", "s16 s32 u32 s64 u64")]:
        yield probe(name, name[-3:], name[-3:], "u32")
    for sign in "su":
        yield probe(f"mul.wide.{sign}32", f"{sign}64", f"{sign}32", f"{sign}32")
        yield probe(f"mad.wide.{sign}32", f"{sign}64", f"{sign}32", f"{sign}32", f"{sign}64")
    yield Probe("lop3.b32", "lop3.b32 $0, $1, $2, $3, 0x6a;", ("b32",) * 4)
    yield Probe("mov.b64", "mov.b64 $0, {$1, $2};", ("b64", "b32", "b32"))
    yield from map(
        comparison, [*spellings("setp", "eq ne lt le gt ge", "s32"), *spellings("setp", "lo ls hi hs", "u32")]
    )


def conversion_probes() -> Iterator[Probe]:
    for names in [
        spellings("cvt", "rn rz", "- relu", "f16 bf16 f16x2 bf16x2", "f32"),
        spellings("cvt", ROUNDINGS, "f32", "f64 s32 u32 s64 u64"),
        spellings("cvt", "rni rzi rmi rpi", "s32 u32 s64 u64 f32", "f32"),
        spellings("cvt.rzi", "s32 u64", "f64"),
        spellings("cvt", "s64.s32 u64.u32 s32.s16 u32.u16 u16.u32 s32.s64"),
        spellings("cvt", "f32.f16 f64.f32 rn.f16.f64 rna.tf32.f32 sat.f32.f32 rmi.ftz.f32.f32 rn.f64.s64 rn.f16.s32"),
    ]:
        yield from map(conversion, names)
    for name in spellings("cvt.rn.satfinite", "- relu", "e4m3x2 e5m2x2", "f32 f16x2"):
        yield conversion(name, 89)
    yield from (conversion(name, 89) for name in spellings("cvt.rn.f16x2", "e4m3x2 e5m2x2"))
    yield conversion("cvt.f32.bf16", 90)


def element_of(name: str) -> str:
    return name.removesuffix("x2")


def element_width(name: str) -> int:
    return np.dtype(FLOATS[element_of(name)][1]).itemsize * 8 if element_of(name) in FLOATS else int(name[1:])


def width_of(name: str) -> int:
    return element_width(name) * (2 if name.endswith("x2") else 1)


def edge_bits(name: str) -> NDArray[Any]:
    """Gives 32 values, so that all pairs fill the lanes."""
    width = element_width(name)
    unsigned = np.dtype(f"u{width // 8}")
    sign = 1 << width - 1
    if element_of(name) not in FLOATS:
        values = [0, 1, 2, 3, 7, 8, 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 255, 256, 0x3210, 0x8F47, 2**24 + 1]
        values += [-1, -2, -33, sign, sign + 1, sign - 1, sign // 2, 2**53 + 1, 2**32, -(2**64) // 3, 0x123456789ABCDEF]
        return np.array([value % 2**width for value in values], unsigned)
    dtype = FLOATS[element_of(name)][1]
    limits = ml_dtypes.finfo(dtype)  # type: ignore[no-untyped-call]
    tiny, least, most, step = map(float, (limits.smallest_subnormal, limits.smallest_normal, limits.max, limits.eps))
    sizes = [0.0, tiny, least - tiny, least, 1, most, math.inf]
    reals = [*sizes, *(-size for size in sizes), math.nan, 1 + step, 1 - step / 2, 3, *LANDMARKS]
    with np.errstate(over="ignore"):
        return np.array(reals, float).astype(dtype).view(unsigned)


def source_bits(subject: Probe, position: int, random: np.random.Generator) -> NDArray[Any]:
    """Two sources meet in every pair of edges. One source has random bits after its edges, and a third has draws."""
    name = subject.types[position]
    edges = edge_bits(name)
    if len(subject.types) == 2:
        bits = np.concatenate([edges, random.integers(2 ** element_width(name), size=LANES - 32, dtype=edges.dtype)])
    else:
        bits = [np.repeat(edges, 32), np.tile(edges, 32), random.choice(edges, LANES)][min(position, 3) - 1]
    if subject.name.startswith(("sin", "cos")):
        angles = bits.view("f4")
        is_too_large = np.isfinite(angles) & (np.abs(angles) > LARGEST_ANGLE)
        bits = np.where(is_too_large, random.uniform(-math.pi, math.pi, LANES).astype("f4"), angles).view("u4")
    if name.endswith("x2"):
        return np.stack([bits, random.permutation(bits)], 1).view(f"u{width_of(name) // 8}").ravel()
    return bits


def register_type(name: str) -> str:
    """In MLIR. A pair is held as an integer."""
    return FLOATS[name][0] if name in FLOATS else f"i{width_of(name)}"


def stored_type(name: str) -> str:
    """The results' buffer holds floats even for pairs, so that all NaNs count as equal."""
    return FLOATS[element_of(name)][0] if element_of(name) in FLOATS else register_type(name)


def as_array(bits: NDArray[Any], mlir_type: str) -> NDArray[Any]:
    return bits.view(f"f{bits.itemsize}") if mlir_type in ("f16", "f32", "f64") else bits


def program_of(subject: Probe) -> str:
    types = [register_type(name) for name in subject.types]
    tiles = [f"tensor<{LANES}x{element}>" for element in types]
    buffers = [f"!tt.ptr<{element}>" for element in [stored_type(subject.types[0]), *types[1:]]]
    lines = [f"%lanes = tt.make_range {{start = 0 : i32, end = {LANES} : i32}} : tensor<{LANES}xi32>"]
    for i, element in enumerate(types):
        pointers = f"tensor<{LANES}x!tt.ptr<{element}>>"
        lines.append(f"%base{i} = tt.bitcast %arg{i} : {buffers[i]} -> !tt.ptr<{element}>")
        lines.append(f"%bases{i} = tt.splat %base{i} : !tt.ptr<{element}> -> {pointers}")
        lines.append(f"%places{i} = tt.addptr %bases{i}, %lanes : {pointers}, tensor<{LANES}xi32>")
        lines += [f"%v{i} = tt.load %places{i} : {pointers}"] if i > 0 else []
    constraints = ",".join({16: "h", 32: "r", 64: "l"}[width_of(name)] for name in subject.types)
    sources = ", ".join(f"%v{i}" for i in range(1, len(types)))
    lines.append(
        f'%v0 = tt.elementwise_inline_asm "{subject.text}" {{constraints = "={constraints}", '
        f"packed_element = 1 : i32, pure = true}} {sources} : {', '.join(tiles[1:])} -> {tiles[0]}"
    )
    lines += [f"tt.store %places0, %v0 : tensor<{LANES}x!tt.ptr<{types[0]}>>", "tt.return"]
    parameters = ", ".join(f"%arg{i}: {buffer}" for i, buffer in enumerate(buffers))
    return f"tt.func public @probe({parameters}) {{\n  " + "\n  ".join(lines) + "\n}\n"


def kernel_of(subject: Probe) -> str:
    lines = [".reg .b32 %lane;", "mov.u32 %lane, %tid.x;"]
    for i, width in enumerate(map(width_of, subject.types)):
        lines += [f".reg .b{width} %v{i};", f".reg .b64 %place{i};", f"ld.param.u64 %place{i}, [arg{i}];"]
        lines.append(f"mad.wide.u32 %place{i}, %lane, {width // 8}, %place{i};")
        lines += [f"ld.global.b{width} %v{i}, [%place{i}];"] if i > 0 else []
    lines += [re.sub(r"\$", "%v", subject.text), f"st.global.b{width_of(subject.types[0])} [%place0], %v0;", "ret;"]
    parameters = ", ".join(f".param .u64 arg{i}" for i in range(len(subject.types)))
    # PTX 8.1 brought the 8-bit floats to sm_89.
    version = "8.1" if subject.architecture == 89 else "7.8"
    head = f".version {version}\n.target sm_{subject.architecture}\n.address_size 64\n"
    return f"{head}.visible .entry probe({parameters})\n.reqntid {LANES}\n{{\n  " + "\n  ".join(lines) + "\n}\n"


def write_probe(subject: Probe, folder: Path) -> None:
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    result = subject.types[0]
    zeros = np.zeros(LANES * width_of(result) // element_width(result), f"u{element_width(result) // 8}")
    np.save(folder / "arg0.npy", as_array(zeros, stored_type(result)))
    for i, name in list(enumerate(subject.types))[1:]:
        np.save(folder / f"arg{i}.npy", as_array(source_bits(subject, i, random), register_type(name)))
    (folder / "program.mlir").write_text(program_of(subject))
    (folder / "kernel.ptx").write_text(kernel_of(subject))
    case = {
        "entry": "probe",
        "grid": [1],
        "args": [f"arg{i}.npy" for i in range(len(subject.types))],
        "types": ["!tt.ptr"] * len(subject.types),
        "threads": LANES,
        "architecture": subject.architecture,
        "is_exact": not re.search(r"\.(approx|full)", subject.name),
    }
    (folder / "case.json").write_text(json.dumps(case))


def write_all(folder: Path) -> None:
    for subject in [*float_probes(), *integer_probes(), *conversion_probes()]:
        write_probe(subject, folder / subject.name)
