"""Reports as Python objects, and the exceptions that carry them."""

from __future__ import annotations

import dataclasses
import html
from dataclasses import dataclass, field
from typing import Any, Literal

Verdict = Literal["ok", "identical", "rounding", "differs", "undefined", "unchecked", "skipped", "error"]


@dataclass(frozen=True, kw_only=True)
class Step:
    """One pass, or the run on hardware. `name` is the report's `pass`."""

    name: str
    header: int | None
    verdict: Verdict
    kind: str | None = None
    message: str | None = None
    unchanged: bool = False
    moved: int = 0
    largest_move: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Guilty:
    """The pass at fault. If the steps before it could not be run, `since` is the first of the suspects."""

    name: str
    header: int | None
    since: Guilty | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result:
    """The fields of a JSON report, and the arrays of the run. It is true only if its verdict is a clean one."""

    verdict: Verdict
    kind: str | None = None
    message: str | None = None
    warnings: list[str] = field(default_factory=list)
    file: str | None = None
    line: int | None = None
    column: int | None = None
    seconds: float | None = None
    arguments: list[str] = field(default_factory=list)
    results: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    guilty: Guilty | None = None
    input_sets: int = 1
    explanation: list[str] = field(default_factory=list)
    replay: str | None = None
    outputs: dict[str, Any] = field(default_factory=dict)
    text: str = ""
    html: str | None = None

    def __bool__(self) -> bool:
        return self.verdict in ("ok", "identical", "rounding")

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        if self.html is None:
            return f"<pre>{html.escape(self.text)}</pre>"
        # The frame keeps the page's styles out of the notebook.
        style = "width: 100%; height: 40em; border: 0"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'


class Error(Exception):
    """The input is bad. Also the base of Finding and Unchecked."""

    __module__ = "tilecheck"

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result


class Finding(Error, AssertionError):
    """The verdict is `differs` or `undefined`."""

    __module__ = "tilecheck"


class Unchecked(Error):
    """No claim is made: an op is not supported, or a limit was reached."""

    __module__ = "tilecheck"


def exception_for(result: Result) -> Error:
    kinds = {"differs": Finding, "undefined": Finding, "unchecked": Unchecked}
    return kinds.get(result.verdict, Error)(result)


def require_clean(result: Result) -> Result:
    __tracebackhide__ = True
    if not result:
        raise exception_for(result)
    return result


def refusal(message: str, verdict: Verdict = "error") -> Error:
    return exception_for(from_report({"verdict": verdict, "message": message}))


def _known_fields(record: type, report: dict[str, Any]) -> dict[str, Any]:
    renamed = {"name" if key == "pass" else key: value for key, value in report.items()}
    return {member.name: renamed[member.name] for member in dataclasses.fields(record) if member.name in renamed}


def _guilty(report: dict[str, Any] | None) -> Guilty | None:
    if report is None:
        return None
    return Guilty(name=report["pass"], header=report["header"], since=_guilty(report.get("since")))


def _summary(report: dict[str, Any]) -> str:
    place = ":".join(str(report[key]) for key in ("file", "line", "column") if key in report)
    verdict = f"{report['verdict']} ({report['kind']})" if "kind" in report else report["verdict"]
    warnings = "".join(f"warning: {warning}\n" for warning in report.get("warnings", []))
    return warnings + ": ".join(part for part in (place, verdict, report.get("message")) if part)


def from_report(report: dict[str, Any]) -> Result:
    fields = _known_fields(Result, report)
    fields["steps"] = [Step(**_known_fields(Step, step)) for step in report.get("steps", [])]
    fields["guilty"] = _guilty(report.get("guilty"))
    fields["text"] = report.get("text", _summary(report)).rstrip("\n")
    return Result(**fields)
