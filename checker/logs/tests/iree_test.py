"""A whole log of iree-compile. A fault is planted by changing a constant from one pass's output onwards."""

import gzip
from pathlib import Path

import pytest
from checking import tilecheck, write

CASE = Path("conformance/logs/iree/scaled_maximum")
LOG = gzip.decompress((CASE / "passes.log.gz").read_bytes()).decode()


def check(log, tmp_path):
    return tilecheck("diff", CASE / "program.mlir", "--log", write(tmp_path / "passes.log", log))


def test_flow_and_the_dispatch_are_checked_and_the_rest_says_why_not(tmp_path):
    report = check(LOG, tmp_path)
    assert report["verdict"] == "identical" and not report.get("warnings")
    verdicts = {step["pass"]: step["verdict"] for step in report["steps"]}
    assert verdicts["iree-flow-outline-dispatch-regions"] == "identical"
    assert verdicts["iree-codegen-iree-comprehensive-bufferize"] == "identical"
    assert verdicts["iree-stream-schedule-allocation"] == "skipped"
    assert "Stream and HAL steps are not checked" in {step.get("message") for step in report["steps"]}


@pytest.mark.parametrize(
    "name",
    [
        "tosa-to-arith",
        "iree-dispatch-creation-form-dispatch-regions",
        "iree-flow-outline-dispatch-regions",
        "iree-codegen-generic-vectorization",
        "iree-codegen-iree-comprehensive-bufferize",
    ],
)
def test_a_fault_is_blamed_on_its_pass(name, tmp_path):
    at = LOG.index(f": {name}")
    report = check(LOG[:at] + LOG[at:].replace("3333", "3334"), tmp_path)
    assert (report["verdict"], report["guilty"]["pass"]) == ("differs", name)
