import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("case", sorted(Path("conformance/full_size").glob("*/case.json")), ids=str)
def test_the_case_is_defined(case):
    run = subprocess.run(["tilecheck", "run", case.parent], capture_output=True, text=True)
    assert run.stdout.endswith("ok\n"), run.stdout + run.stderr
