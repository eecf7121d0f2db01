"""Holds each golden against its case's expected arrays, which NumPy formulas gave. No tilecheck code runs here."""

import gzip
import io
import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

SUITES = Path("conformance/suites")
GOLDENS = Path("golden")
CASES = sorted(str(path.parent.relative_to(SUITES)) for path in SUITES.glob("*/*/case.json"))
STORED_AS_BITS = {"bf16": ml_dtypes.bfloat16, "f8E5M2": ml_dtypes.float8_e5m2, "f8E4M3FN": ml_dtypes.float8_e4m3fn}


def read_golden(case):
    stream = io.BytesIO(gzip.decompress((GOLDENS / f"{case}.golden").read_bytes()))
    assert stream.readline() == b"tilecheck golden 1\n"
    outcome = stream.readline().decode().strip()
    arrays = {}
    while line := stream.readline():
        name, size = line.decode().split()
        arrays[name] = np.load(io.BytesIO(stream.read(int(size))))
    return outcome, arrays


def assert_close(actual, expected, expect):
    assert (actual.shape, actual.itemsize) == (expected.shape, expected.itemsize)
    if expected.dtype.kind == "c":
        np.testing.assert_allclose(actual, expected, rtol=expect["rtol"], atol=expect["atol"])
        return
    if expect["type"] in STORED_AS_BITS:
        actual, expected = (array.view(STORED_AS_BITS[expect["type"]]) for array in (actual, expected))
    elif expected.dtype.kind != "f":
        np.testing.assert_array_equal(actual.view(expected.dtype), expected)
        return
    with np.errstate(invalid="ignore"):
        actual, expected = actual.astype(np.float64), expected.astype(np.float64)
    np.testing.assert_allclose(actual, expected, rtol=expect["rtol"], atol=expect["atol"])


@pytest.mark.parametrize("case", CASES)
def test_golden_agrees_with_the_oracle(case):
    folder = SUITES / case
    description = json.loads((folder / "case.json").read_text())
    outcome, arrays = read_golden(case)
    if "undefined" in description:
        assert outcome == f"undefined {description['undefined']}"
        return
    assert outcome == "ok"
    assert description["expect"]
    for name, expect in description["expect"].items():
        if name not in arrays:
            arrays[name] = np.load(folder / description["args"][int(name.removeprefix("arg"))])
        assert_close(arrays[name], np.load(folder / expect["file"]), expect)


def test_each_golden_has_a_case():
    assert CASES
    assert sorted(str(path.relative_to(GOLDENS).with_suffix("")) for path in GOLDENS.glob("*/*.golden")) == CASES
