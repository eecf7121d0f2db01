"""The verdicts of a session's Triton launches, and where its time went."""

import collections
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

# A shorter session is not worth advice.
_LONG_SECONDS = 10


@dataclass
class Tally:
    verdicts: collections.Counter[str] = field(default_factory=collections.Counter)
    seconds: float = 0.0
    pass_seconds: float = 0.0  # Running Triton's passes, and diffing them.
    tuning_seconds: float = 0.0  # On the configurations that an autotuner tried.

    def to_plain(self) -> dict[str, Any]:
        return vars(self) | {"verdicts": dict(self.verdicts)}

    def add(self, plain: dict[str, Any]) -> None:
        self.verdicts.update(plain.get("verdicts", {}))
        self.seconds += plain.get("seconds", 0.0)
        self.pass_seconds += plain.get("pass_seconds", 0.0)
        self.tuning_seconds += plain.get("tuning_seconds", 0.0)

    def summary(self) -> Iterator[str]:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(self.verdicts.items()))
        yield f"Triton launches: {counts or 'none, so nothing was checked'}"
        savings = {
            "autotuning; --tilecheck-one-config checks one configuration": self.tuning_seconds,
            "Triton's passes; --tilecheck-no-passes checks only the kernels": self.pass_seconds,
        }
        for advice, seconds in savings.items():
            if self.seconds > _LONG_SECONDS and seconds > self.seconds / 2:
                yield f"{min(seconds / self.seconds, 1):.0%} of the time went to {advice}"
