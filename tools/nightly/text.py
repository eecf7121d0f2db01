"""The words that the summary, the JUnit file and the dashboard share."""

import re
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from .changes import Finding, usual_time
from .records import Report

NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def milliseconds(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds * 1e3:.3f} ms"


def headline(finding: Finding) -> str:
    result = finding.result
    if not result.is_clean:
        guilty = result.report.get("guilty")
        return f"{result.verdict} at {guilty['pass']}" if guilty else result.verdict
    if finding.times and result.seconds is not None:
        return f"{milliseconds(result.seconds)}, usually {milliseconds(usual_time(finding.times))}"
    return result.verdict


def pass_by_pass(report: Report) -> str:
    return str(report.get("text") or report.get("message", "")).strip("\n")


def write_markup(path: Path, prologue: str, root: ElementTree.Element, method: Literal["xml", "html"]) -> None:
    """Write XML or HTML, whole or not at all."""
    markup = NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode", method=method))
    partial = path.with_name(path.name + ".partial")
    partial.write_text(f"{prologue}\n{markup}\n", encoding="utf-8")
    partial.replace(path)
