import subprocess
from pathlib import Path

import pytest

from conformance.full_size.cases import write_case


@pytest.mark.parametrize("launch", sorted(Path("conformance/full_size").glob("*/launch.json")), ids=str)
def test_the_case_is_defined(launch, tmp_path):
    write_case(launch.parent, tmp_path)
    run = subprocess.run(["tilecheck", "run", tmp_path], capture_output=True, text=True)
    assert run.stdout.endswith("ok\n"), run.stdout + run.stderr
