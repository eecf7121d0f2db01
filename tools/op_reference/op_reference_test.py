"""The op reference is current, and every op that runs has a conformance case."""

import re
import subprocess
from pathlib import Path


def reference():
    return subprocess.run(["op_reference"], stdout=subprocess.PIPE, text=True, check=True).stdout


def test_the_page_is_current():
    assert Path("docs/ops.md").read_text() == reference(), "run: tools/bazel run //tools/op_reference > docs/ops.md"


def test_every_op_that_runs_has_a_case():
    running = set(re.findall(r"^\| `(\S+)` \| yes ", reference(), re.MULTILINE))
    assert "arith.addi" in running
    code = "\n".join(re.sub(r"//.*", "", path.read_text()) for path in Path("conformance/ops").glob("*/*.mlir"))
    assert sorted(running - set(re.findall(r"[\w.]+", code))) == []
