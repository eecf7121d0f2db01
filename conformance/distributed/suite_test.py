"""Each program on each number of ranks: its golden, NumPy, every pass, and the run on MPI."""

import json
import subprocess

import numpy as np
import pytest
from cases import PROGRAMS, RANK_COUNTS, Numbers, write_case

from golden.oracle_test import read_golden

MOST_MPI_RANKS = 4
CLEAN = {"identical", "rounding"}

pytestmark = pytest.mark.parametrize("name", PROGRAMS)
on_each_count = pytest.mark.parametrize("ranks", RANK_COUNTS)


def diff(folder, *flags):
    done = subprocess.run(["tilecheck", "diff", folder, "--json", *flags], stdout=subprocess.PIPE, check=False)
    report = json.loads(done.stdout)
    assert report["verdict"] in CLEAN, report["message"]
    assert {step["verdict"] for step in report["steps"]} <= CLEAN
    return report


@on_each_count
def test_interpreter_gives_the_golden(tmp_path, name, ranks):
    write_case(tmp_path, name, ranks)
    subprocess.run(["tilecheck", "golden", "--cases", tmp_path, "--goldens", "golden/distributed"], check=True)


@on_each_count
def test_golden_agrees_with_numpy(name, ranks):
    inputs, outputs = PROGRAMS[name](Numbers(ranks))
    outcome, recorded = read_golden(f"distributed/ranks{ranks}/{name}")
    assert outcome == "ok"
    given = {f"arg{index}": array for index, array in enumerate(inputs)}
    for output, expected in (given | outputs).items():
        for rank in range(ranks):
            key = f"rank{rank}/{output}"
            actual = recorded.pop(key) if key in recorded else given[output][rank]
            tolerance = 1e-5 if expected.dtype == np.float64 else 0
            assert actual.shape == expected[rank].shape
            np.testing.assert_allclose(actual, expected[rank], rtol=tolerance, atol=tolerance, err_msg=key)
    assert not recorded


@on_each_count
def test_every_pass(tmp_path, name, ranks):
    diff(write_case(tmp_path, name, ranks), "--schedules", "3")


@pytest.mark.parametrize("ranks", [ranks for ranks in RANK_COUNTS if ranks <= MOST_MPI_RANKS])
def test_mpi(tmp_path, name, ranks):
    assert diff(write_case(tmp_path, name, ranks), "--on", "cpu")["steps"][-1]["pass"] == "cpu"
