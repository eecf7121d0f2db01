"""Runs Python tests under pytest."""

def pytest_test(name, srcs, data = [], tools = [], **kwargs):
    """Declares one test, which runs in the workspace's root. `--test_filter=EXPRESSION` picks cases.

    Args:
      name: The test.
      srcs: Files that hold tests.
      data: Files that they read or import.
      tools: Programs to put on the PATH besides tilecheck.
      **kwargs: Passed to sh_test.
    """
    tools = ["//tools:tilecheck"] + tools
    native.sh_test(
        name = name,
        size = kwargs.pop("size", "medium"),
        srcs = ["//tools/rules:run_pytest.sh"],
        args = ["$(rootpath %s)" % tool for tool in tools] + ["--"] + ["$(rootpath %s)" % src for src in srcs],
        data = ["//tools/rules:path_tools.sh"] + tools + srcs + data,
        **kwargs
    )
