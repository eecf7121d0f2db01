"""A kernel in lockstep gives what it gives thread by thread, whether it is right or has been damaged."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

SUITE = Path("conformance/suites/triton")
CASES = ["vec_add", "softmax", "layernorm_fwd", "scan_2d", "matmul_f16_grouped", "matmul_i8", "rope_inplace_f16"]
MUTANTS = 30
# Lockstep has no assertions, so a kernel with one runs thread by thread.
ASSERTION = ' %holds = arith.constant true cf.assert %holds, "holds"'
DAMAGES = [
    (r"gpu\.barrier", lambda match: ""),
    (r"constant (\d+) : index", lambda match: f"constant {int(match[1]) // 2} : index"),
    (r"constant (\d+) : index", lambda match: f"constant {int(match[1]) + 1} : index"),
    (r"constant (\d+) : i32", lambda match: f"constant {int(match[1]) * 2} : i32"),
    (r"arith\.addi", lambda match: "arith.subi"),
    (r"arith\.andi", lambda match: "arith.ori"),
    (r"cmpi slt", lambda match: "cmpi sge"),
    (r"(tile\.scatter .*) mask %\w+", lambda match: match[1]),
    (r" fill %\w+", lambda match: ""),
    (r"tile\.store .*", lambda match: ""),
]


def run(case, program):
    (case / "program.mlir").write_text(program)
    shutil.rmtree(case / "out", ignore_errors=True)
    command = ["tilecheck", "run", case, "--out", case / "out", "--threads", "1", "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    report.pop("seconds", None)
    return report, [file.read_bytes() for file in sorted((case / "out").glob("*.npy"))]


def run_both_ways(case, program):
    one_by_one, count = re.subn(r"tile\.threads.* \{$", lambda match: match[0] + ASSERTION, program, flags=re.MULTILINE)
    assert count == 1
    outcome = run(case, program)
    assert outcome == run(case, one_by_one), program
    return outcome[0]["verdict"]


def damage(program, chance):
    sites = [[(match, change) for match in re.finditer(pattern, program)] for pattern, change in DAMAGES]
    match, change = chance.choice(chance.choice([of_a_kind for of_a_kind in sites if of_a_kind]))
    return program[: match.start()] + change(match) + program[match.end() :]


@pytest.mark.parametrize("name", CASES)
def test_both_ways_agree(tmp_path, name):
    case = shutil.copytree(SUITE / name, tmp_path / name, copy_function=shutil.copyfile)
    command = ["tilecheck", "opt", case / "program.mlir", "--passes", "cuda"]
    program = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert run_both_ways(case, program) == "ok"

    chance = random.Random(0)
    verdicts = {run_both_ways(case, damage(program, chance)) for _ in range(MUTANTS)}
    assert verdicts >= {"ok", "undefined"}
