"""Holds tonight's result of a check against its past."""

import statistics
from dataclasses import dataclass
from enum import StrEnum

from .records import FINDINGS, Night, Past, Result

FEWEST_TIMES = 5
MOST_TIMES = 14
# Four standard deviations of a normal distribution, in median absolute deviations.
DEVIATIONS = 6
LEAST_SLOWDOWN = 0.10
LEAST_SLOWDOWN_SECONDS = 0.0005


class Change(StrEnum):
    NEW_FAILURE = "new failure"
    SLOWER = "slower"
    FLAKY = "flaky"
    FAILING = "failing"
    STILL_SLOWER = "still slower"
    FIXED = "fixed"
    PASSING = "passing"

    @property
    def is_regression(self) -> bool:
        return self in (Change.NEW_FAILURE, Change.SLOWER)


@dataclass(frozen=True)
class Finding:
    result: Result
    past: Past
    times: list[float]  # Earlier ones, on tonight's hardware.
    change: Change


def comparable_times(night: Night, past: Past) -> list[float]:
    return [result.seconds for earlier, result in past if result.seconds is not None and night.has_hardware_of(earlier)]


def usual_time(times: list[float]) -> float:
    return statistics.median(times[-MOST_TIMES:])


def is_slower(seconds: float | None, times: list[float]) -> bool:
    if seconds is None or len(times) < FEWEST_TIMES:
        return False
    usual = usual_time(times)
    noise = statistics.median(abs(time - usual) for time in times[-MOST_TIMES:])
    return seconds - usual > max(DEVIATIONS * noise, LEAST_SLOWDOWN * usual, LEAST_SLOWDOWN_SECONDS)


def change_of_failure(result: Result, previous: Result | None) -> Change:
    if previous is None:
        # A check that has never passed has not regressed, but a fault that the fuzzer has just found is news.
        return Change.NEW_FAILURE if result.check.name.startswith(FINDINGS) else Change.FAILING
    has_worsened = previous.verdict == "unchecked" and result.verdict != "unchecked"
    return Change.NEW_FAILURE if previous.is_clean or has_worsened else Change.FAILING


def compare(night: Night, result: Result, past: Past) -> Finding:
    times = comparable_times(night, past)
    previous = next((earlier for _, earlier in reversed(past) if not earlier.is_flaky), None)
    if result.is_flaky:
        change = Change.FLAKY
    elif not result.is_clean:
        change = change_of_failure(result, previous)
    elif is_slower(result.seconds, times):
        change = Change.STILL_SLOWER if is_slower(times[-1], times[:-1]) else Change.SLOWER
    elif previous and not previous.is_clean:
        change = Change.FIXED
    else:
        change = Change.PASSING
    return Finding(result, past, times, change)
