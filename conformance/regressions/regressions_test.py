from pathlib import Path

import pytest
from replay import check_case

CASES = sorted(file.parent for file in Path("conformance/regressions").glob("*/*/case.json"))


@pytest.mark.parametrize("folder", CASES, ids=[folder.name for folder in CASES])
def test_case(folder):
    check_case(folder)
