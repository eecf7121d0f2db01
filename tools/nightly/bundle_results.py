"""Reads the results.json that a run of the GPU bundle leaves, as one night."""

import json
import math
from pathlib import Path
from typing import Any

from .records import BUNDLE, CLEAN_VERDICTS, Check, Night, NightlyError, Result

FORMAT = ("tilecheck-device-results", 1)


def field(record: dict[str, Any], name: str, kind: Any) -> Any:
    value = record.get(name)
    if not isinstance(value, kind) or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError(f"'{name}' is missing or has the wrong type")
    return value


def result_of(record: dict[str, Any]) -> Result:
    name, verdict = field(record, "name", str), field(record, "verdict", str)
    check = Check(f"{BUNDLE}/{name}", field(record, "target", str), ("--only", name))
    report = {} if verdict in CLEAN_VERDICTS else {"verdict": verdict, "message": field(record, "message", str)}
    return Result(check, verdict, report, seconds=field(record, "seconds", float | None))


def night_of(record: dict[str, Any]) -> Night:
    return Night(
        started=field(record, "started", str),
        revision=field(record, "revision", str),
        is_dirty=field(record, "is_dirty", bool),
        seed=0,
        cpu=field(record, "cpu", str),
        cores=field(record, "cores", int),
        gpu=field(record, "gpu", str),
        driver=field(record, "driver", str),
        llvm=field(record, "llvm", str | None),
        targets="cuda",
    )


def read(path: Path) -> tuple[Night, list[Result]]:
    """What that machine had to skip is left out."""
    try:
        record = json.loads(path.read_text())
        if not isinstance(record, dict) or (record.get("format"), record.get("version")) != FORMAT:
            raise ValueError("this is not a bundle's results of version 1")
        results = [result_of(dict(each)) for each in field(record, "results", list)]
        night = night_of(record)
    except (ValueError, TypeError) as error:
        raise NightlyError(f"{path}: {error}") from error
    results = [result for result in results if result.verdict != "skipped"]
    if not results:
        raise NightlyError(f"{path}: nothing was checked")
    return night, results
