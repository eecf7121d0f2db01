"""A night, and the trends that lead up to it, as one static page."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from .changes import Change, Finding
from .records import Night, Tally
from .text import headline, milliseconds, pass_by_pass, write_markup

STYLE = """
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; margin: 2em auto; max-width: 70em; padding: 0 1em }
table { border-collapse: collapse }
th, td { padding: 0.15em 1.2em 0.15em 0; text-align: left; white-space: nowrap }
tr + tr { border-top: 1px solid #8883 }
pre { background: #8882; overflow-x: auto; padding: 0.8em }
summary { cursor: pointer }
polyline { fill: none; stroke: #3b7dd8; stroke-width: 1.5 }
.regression { color: #d33 }
"""
CHART_WIDTH = 120
CHART_HEIGHT = 20


def add(parent: Element, tag: str, text: str = "") -> Element:
    element = SubElement(parent, tag)
    element.text = text
    return element


def add_row(table: Element, cells: Sequence[str | Element], tag: str = "td") -> None:
    row = add(table, "tr")
    for cell in cells:
        if isinstance(cell, str):
            add(row, tag, cell)
        else:
            add(row, tag).append(cell)


def chart(values: list[float]) -> Element | str:
    """Return a line through the values, on a scale that starts at zero."""
    if len(values) < 2:
        return ""
    step = CHART_WIDTH / (len(values) - 1)
    scale = (CHART_HEIGHT - 2) / (max(values) or 1)
    points = [f"{place * step:.1f},{CHART_HEIGHT - 1 - value * scale:.1f}" for place, value in enumerate(values)]
    image = Element("svg", width=str(CHART_WIDTH), height=str(CHART_HEIGHT), role="img")
    add(image, "title", f"{len(values)} nights, from {min(values):.3g} to {max(values):.3g}")
    SubElement(image, "polyline", points=" ".join(points))
    return image


def add_changes(body: Element, change: Change, findings: list[Finding]) -> None:
    heading = add(body, "h2", f"{change.capitalize()} ({len(findings)})")
    if change.is_regression:
        heading.set("class", "regression")
    for finding in findings:
        result = finding.result
        details = add(body, "details")
        if change.is_regression:
            details.set("open", "")
        add(details, "summary", f"{result.check.name} on {result.check.target}: {headline(finding)}")
        if result.report:
            add(details, "pre", pass_by_pass(result.report))
        add(details, "pre", result.check.replay)


def add_nights(body: Element, tallies: list[Tally]) -> None:
    add(body, "h2", "Nights")
    table = add(body, "table")
    add_row(table, ["started", "commit", "checks", "not clean", "seed", "LLVM", "GPU", "driver"], "th")
    for night, checks, failures in tallies:
        commit = night.revision[:12] + (" with changes" if night.is_dirty else "")
        versions = [night.llvm or "", night.gpu or "", night.driver or ""]
        add_row(table, [night.started, commit, str(checks), str(failures), str(night.seed), *versions])


def add_trends(body: Element, findings: list[Finding]) -> None:
    add(body, "h2", "Trends")
    table = add(body, "table")
    add_row(table, ["case", "target", "verdict", "clean nights", "error", "", "time", ""], "th")
    for finding in findings:
        tonight = finding.result
        results = [result for _, result in finding.past] + [tonight]
        clean = f"{sum(result.is_clean for result in results)} of {len(results)}"
        errors = [result.error for result in results if result.error is not None]
        error = "" if tonight.error is None else f"{tonight.error:.2g}"
        times = finding.times + ([] if tonight.seconds is None else [tonight.seconds])
        figures = [error, chart(errors), milliseconds(tonight.seconds), chart(times)]
        add_row(table, [*tonight.check.key, tonight.verdict, clean, *figures])


def write(path: Path, night: Night, findings: list[Finding], absent_targets: list[str], tallies: list[Tally]) -> None:
    page = Element("html", lang="en")
    head = add(page, "head")
    SubElement(head, "meta", charset="utf-8")
    add(head, "title", "tilecheck nightly")
    add(head, "style", STYLE)
    body = add(page, "body")
    regressions = sum(finding.change.is_regression for finding in findings)
    add(body, "h1", f"tilecheck nightly: {regressions} of {len(findings)} checks regressed")
    add(body, "p", f"{night.started}, commit {night.revision[:12]}, on {night.cores} cores of {night.cpu}.")
    if absent_targets:
        add(body, "p", f"Not run, so unchecked: {', '.join(absent_targets)}.")
    for change in Change:
        chosen = [finding for finding in findings if finding.change == change]
        if chosen and change != Change.PASSING:
            add_changes(body, change, chosen)
    add_nights(body, tallies)
    add_trends(body, findings)
    write_markup(path, "<!DOCTYPE html>", page, "html")
