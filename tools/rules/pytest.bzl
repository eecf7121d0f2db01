"""Runs Python tests under pytest."""

load(":script_test.bzl", "script_test")

def pytest_test(name, **kwargs):
    """Declares one test, which runs in the workspace's root. `--test_filter=EXPRESSION` picks cases.

    Args:
      name: The test.
      **kwargs: Passed to script_test: srcs, data, tools.
    """
    script_test(name = name, script = "//tools/rules:run_pytest.sh", **kwargs)
