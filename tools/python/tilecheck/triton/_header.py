"""Writes what the host knows about a launch into the kernel's header, in every version of the kernel.

Triton compiled the kernel before this, as it does for a GPU. Positions count the pointers and descriptors alone, which
no pass changes.
"""

import re
from dataclasses import dataclass, field

_ENTRY = re.compile(r"^ *tt\.func public @.*\{$", re.MULTILINE)
_BUFFER = re.compile(r"(%[\w$.-]+): (!tt\.ptr<[^<>]*>|!tt\.tensordesc)")
_ATTRIBUTES_OR_END = re.compile(r" \{|(?= loc\(|, %|\))")
_END_OF_ARGUMENTS = re.compile(r"\)(?= attributes \{| \{$)")
_BYTES = "!tt.ptr<i8>"


@dataclass(frozen=True)
class Alias:
    """tilecheck gives each argument a buffer of its own. So this one is redefined as an offset from its carrier."""

    buffer: int
    carrier: int
    byte_offset: int

    def definition(self, buffers: list[tuple[str, str]]) -> str:
        (name, type_), (carrier, carrier_type) = buffers[self.buffer], buffers[self.carrier]
        own = "%alias." + name.removeprefix("%")
        return (
            f" {own}.offset = arith.constant {self.byte_offset} : i64"
            f" {own}.base = tt.bitcast {carrier} : {carrier_type} -> {_BYTES}"
            f" {own}.bytes = tt.addptr {own}.base, {own}.offset : {_BYTES}, i64"
            f" {name} = tt.bitcast {own}.bytes : {_BYTES} -> {type_}"
        )


def _end_of_type(header: str, start: int) -> int:
    depth = 0
    for bracket in re.compile("[<>]").finditer(header, start):
        depth += 1 if bracket[0] == "<" else -1
        if depth == 0:
            return bracket.end()
    raise AssertionError("a type has no closing bracket")


def _with_attribute(header: str, name: str, attribute: str) -> str:
    place = _ATTRIBUTES_OR_END.match(header, _end_of_type(header, header.index(f"{name}: ")))
    assert place, "an argument ends in an unknown way"
    inserted = f"{attribute}, " if place[0] else f" {{{attribute}}}"
    return header[: place.end()] + inserted + header[place.end() :]


@dataclass
class Edits:
    aliases: list[Alias] = field(default_factory=list)
    attributes: dict[int, str] = field(default_factory=dict)
    added_buffers: int = 0  # For memory that the kernel reaches through addresses.

    def __bool__(self) -> bool:
        return bool(self.aliases or self.attributes or self.added_buffers)

    def _edited(self, header: str) -> str:
        added = "".join(f", %reached.{i}: {_BYTES} {{tilecheck.reached}}" for i in range(self.added_buffers))
        header = _END_OF_ARGUMENTS.sub(f"{added})", header, count=1)
        buffers = _BUFFER.findall(header)
        for position, attribute in self.attributes.items():
            header = _with_attribute(header, buffers[position][0], attribute)
        for alias in self.aliases:
            name = buffers[alias.buffer][0]
            # Lowered versions have no such header, and take this from the last version that has.
            header = _with_attribute(
                header, name, f"tilecheck.alias = array<i64: {alias.carrier}, {alias.byte_offset}>"
            )
            # On the same line, so that line numbers stay as they are.
            header = header.replace(f"{name}: ", f"%alias.{name[1:]}: ", 1) + alias.definition(buffers)
        return header

    def apply(self, text: str) -> str:
        """`text` is a program or a whole log."""
        if not self:
            return text
        text, count = _ENTRY.subn(lambda match: self._edited(match[0]), text)
        assert count > 0, "the kernel's header was not found"
        return text
