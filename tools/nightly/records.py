"""What a night records."""

import shlex
from dataclasses import dataclass
from typing import Any

CLEAN_VERDICTS = ("ok", "identical", "rounding")
PROGRAM = "bazel-bin/tools/tilecheck"
FINDINGS = "findings"
BUNDLE = "bundle"
TARGETS = ("interpreter", "cpu", "cuda", "mpi")
KERNEL_TARGETS = ("cpu", "cuda")

Report = dict[str, Any]


class NightlyError(Exception):
    """The night could not be run, so it says nothing about the product."""


@dataclass(frozen=True)
class Check:
    name: str
    target: str
    arguments: tuple[str, ...]  # Of tilecheck, in the checkout's root; or of the bundle's script.

    @property
    def key(self) -> tuple[str, str]:
        return self.name, self.target

    @property
    def is_imported(self) -> bool:
        return self.name.startswith(f"{BUNDLE}/")

    @property
    def replay(self) -> str:
        return shlex.join(["tilecheck-device-suite/run" if self.is_imported else PROGRAM, *self.arguments])


@dataclass
class Result:
    check: Check
    verdict: str
    report: Report  # Empty for a clean result.
    is_flaky: bool = False
    error: float | None = None
    seconds: float | None = None

    @property
    def is_clean(self) -> bool:
        return self.verdict in CLEAN_VERDICTS


@dataclass(frozen=True)
class Night:
    started: str
    revision: str
    is_dirty: bool
    seed: int
    cpu: str
    cores: int
    gpu: str | None
    driver: str | None
    llvm: str | None
    targets: str  # Separated by commas.

    def has_hardware_of(self, other: "Night") -> bool:
        return (self.cpu, self.cores, self.gpu) == (other.cpu, other.cores, other.gpu)


# A check's results on earlier nights, oldest first.
Past = list[tuple[Night, Result]]
# A night, its number of checks, and how many of them were not clean.
Tally = tuple[Night, int, int]
