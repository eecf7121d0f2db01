"""A night as JUnit XML."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from .changes import Change, Finding
from .text import headline, pass_by_pass, write_markup


def add_case(suite: Element, finding: Finding) -> None:
    result = finding.result
    case = SubElement(suite, "testcase", classname=result.check.target, name=result.check.name)
    if result.seconds is not None:
        case.set("time", f"{result.seconds:.6f}")
    if result.is_clean and finding.change != Change.SLOWER:
        return
    is_skipped = result.verdict == "unchecked" and not finding.change.is_regression
    outcome = SubElement(case, "skipped" if is_skipped else "failure", message=f"{finding.change}: {headline(finding)}")
    outcome.text = f"{pass_by_pass(result.report)}\nreplay: {result.check.replay}"


def write(path: Path, findings: list[Finding], absent_targets: list[str]) -> None:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="tilecheck nightly")
    for finding in findings:
        add_case(suite, finding)
    for target in absent_targets:
        case = SubElement(suite, "testcase", classname=target, name="all cases")
        SubElement(case, "skipped", message="this target was not run")
    suite.set("tests", str(len(suite)))
    suite.set("failures", str(len(suite.findall("testcase/failure"))))
    suite.set("skipped", str(len(suite.findall("testcase/skipped"))))
    write_markup(path, '<?xml version="1.0" encoding="UTF-8"?>', root, "xml")
