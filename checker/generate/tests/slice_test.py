"""A short run of the campaign on our own pipelines, with fixed seeds."""

import json
import os
import subprocess

import pytest

FAMILIES = ["arith", "loops", "vector", "linalg", "triton", "distributed"]
# Distributed programs have no CUDA lowering, and need MPI to run natively, which //conformance/distributed tests.
RUNS = [
    *((family, "default", "interpreter", 250) for family in FAMILIES),
    *((family, "default", "cpu", 10) for family in FAMILIES[:-1]),
    *((family, "cuda", "interpreter", 100) for family in FAMILIES[:-1]),
]


@pytest.mark.parametrize(("family", "passes", "target", "count"), RUNS)
def test_pipeline_is_right_on_generated_programs(family, passes, target, count, tmp_path):
    # pytest has already taken this shard's share of the tests.
    environment = {name: value for name, value in os.environ.items() if "SHARD" not in name}
    command = ["tilecheck", "fuzz", "--families", family, "--count", str(count), "--seed", "1", "--timeout", "120"]
    done = subprocess.run(
        [*command, "--passes", passes, "--on", target, "--out", tmp_path, "--json"],
        capture_output=True,
        text=True,
        env=environment,
        check=False,
    )
    report = json.loads(done.stdout)
    assert report["findings"] == []
    assert report["not_checked"] == []
    assert report["outcomes"]["passed"] == count
    assert report["compared"] > count / 2
