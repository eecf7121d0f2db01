"""Makes pointer arguments alias, though tilecheck gives each argument a buffer of its own.

In every version of the kernel, the aliasing parameter is renamed, and its old name is defined as an offset from the
parameter that carries the memory. Triton compiled the kernel before this, as it does for a GPU.
"""

import re
from dataclasses import dataclass

_ENTRY = re.compile(r"^ *tt\.func public @.*\{$", re.MULTILINE)
_BUFFER = re.compile(r"(%[\w$.-]+): (!tt\.ptr<[^<>]*>|!tt\.tensordesc)")


@dataclass(frozen=True)
class Alias:
    """Both are positions among the pointers and descriptors, which no pass changes."""

    buffer: int
    carrier: int
    byte_offset: int


def _definition(name: str, type_: str, carrier: str, carrier_type: str, byte_offset: int) -> str:
    bytes_type = "!tt.ptr<i8>"
    own = "%alias." + name.removeprefix("%")
    return (
        f" {own}.offset = arith.constant {byte_offset} : i64"
        f" {own}.base = tt.bitcast {carrier} : {carrier_type} -> {bytes_type}"
        f" {own}.bytes = tt.addptr {own}.base, {own}.offset : {bytes_type}, i64"
        f" {name} = tt.bitcast {own}.bytes : {bytes_type} -> {type_}"
    )


def _with_aliases(header: str, aliases: list[Alias]) -> str:
    buffers = _BUFFER.findall(header)
    for alias in aliases:
        (name, type_), (carrier, carrier_type) = buffers[alias.buffer], buffers[alias.carrier]
        header = header.replace(f"{name}: ", f"%alias.{name[1:]}: ", 1)
        # On the same line, so that line numbers stay as they are.
        header += _definition(name, type_, carrier, carrier_type, alias.byte_offset)
    return header


def apply(text: str, aliases: list[Alias]) -> str:
    """`text` is a program or a whole log."""
    if not aliases:
        return text
    text, count = _ENTRY.subn(lambda match: _with_aliases(match[0], aliases), text)
    assert count > 0, "the kernel's header was not found"
    return text
