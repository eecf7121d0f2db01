import json
import subprocess

import pytest


@pytest.fixture
def diff():
    """Runs `tilecheck diff`, and gives its report."""

    def run(*arguments):
        command = ["tilecheck", "diff", "--json", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode in (0, 1, 3), done.stdout + done.stderr
        return json.loads(done.stdout)

    return run
