"""Reads the ops that TableGen files declare.

llvm-tblgen needs the MLIR headers of the very commit that a release was built with, and no wheel has those. So this
follows only what declares an op: its classes, its mnemonic, its arguments and their enums.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

_CODE_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|\[\{.*?\}\]|//[^\n]*|/\*.*?\*/', re.DOTALL)
_RECORD = re.compile(
    r"^(def|class)\s+(\w+)(.*?)(?=^(?:def|class|multiclass|defvar|#\w+)\b|\Z)", re.DOTALL | re.MULTILINE
)
_ARGUMENTS = re.compile(r"\(\s*ins\b(.*?)\)\s*\)?\s*;", re.DOTALL)
_ARGUMENT = re.compile(r"(.*?):\s*\$(\w+)", re.DOTALL)
_CASE = re.compile(r'EnumAttrCase\w*<\s*"(\w+)"(?:\s*,\s*(?:\w+|\[[^\]]*\]))?(?:\s*,\s*"(\w+)")?')
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Record:
    is_class: bool
    text: str

    def words(self) -> list[str]:
        return _WORD.findall(self.text)

    def bases(self) -> list[str]:
        return re.findall(r"[:,]\s*(\w+)\s*[<{;]", self.text.partition("{")[0] + "{")


@dataclass(frozen=True)
class Op:
    name: str
    attributes: dict[str, list[str]]  # With the cases of each that is an enum.


class Records:
    def __init__(self, files: Iterable[Path]) -> None:
        self._records: dict[str, Record] = {}
        for file in files:
            text = _CODE_OR_COMMENT.sub(lambda match: match[1] or "", file.read_text("utf-8"))
            for keyword, name, body in _RECORD.findall(text):
                self._records[name] = Record(keyword == "class", body)

    def _lineage(self, record: Record) -> Iterator[Record]:
        yield record
        for name in record.bases():
            base = self._records.get(name)
            if base and base.is_class and base is not record:
                yield from self._lineage(base)

    def _dialect(self, record: Record) -> str | None:
        for ancestor in self._lineage(record):
            base = re.search(r":\s*Op<\s*(\w+)", ancestor.text)
            dialect = base and self._records.get(base[1])
            name = dialect and re.search(r'let name\s*=\s*"(\w+)"', dialect.text)
            if name:
                return name[1]
        return None

    def _cases(self, words: list[str], depth: int = 3) -> list[str]:
        """An attribute wraps an enum, whose cases may be records too."""
        cases = []
        for word in dict.fromkeys(words):
            record = self._records.get(word)
            if record and not record.is_class and depth > 0:
                cases += [spelling or symbol for symbol, spelling in _CASE.findall(record.text)]
                cases += self._cases(record.words(), depth - 1)
        return list(dict.fromkeys(cases))

    def _attributes(self, record: Record) -> dict[str, list[str]]:
        lists = (_ARGUMENTS.search(ancestor.text) for ancestor in self._lineage(record))
        arguments = next((match[1] for match in lists if match), "")
        return {
            name: self._cases(_WORD.findall(constraint))
            for constraint, name in _ARGUMENT.findall(arguments)
            if re.search(r"Attr\b|Prop\b", constraint)
        }

    def ops(self) -> Iterator[Op]:
        for record in self._records.values():
            mnemonic = re.match(r'\s*:\s*\w+<\s*(?:\w+\s*,\s*)?"([\w.]+)"', record.text)
            dialect = self._dialect(record)
            if mnemonic and dialect and not record.is_class:
                yield Op(f"{dialect}.{mnemonic[1]}", self._attributes(record))
