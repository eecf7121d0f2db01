"""Runs Python tests under pytest."""

load(":script_test.bzl", "script_test")

def pytest_test(name, data = [], **kwargs):
    """Declares one test, which runs in the workspace's root. `--test_filter=EXPRESSION` picks cases.

    Args:
      name: The test.
      data: Files that the tests read or import.
      **kwargs: Passed to script_test: srcs, tools, shard_count.
    """
    script_test(name = name, script = "//tools/build:run_pytest.sh", data = data + ["//tools/build:pytest_shards.py"], **kwargs)
