"""Runs .mlir files under lit, with tilecheck, FileCheck and not on the PATH."""

def lit_tests(name, srcs, data = [], tools = [], **kwargs):
    """Declares one test, in which each file is a test case. `--test_filter=REGEX` picks some.

    Args:
      name: The test.
      srcs: Files with RUN lines.
      data: Files that they read, which keep their places relative to %S.
      tools: Programs to put on the PATH besides tilecheck.
      **kwargs: Passed to sh_test.
    """
    tools = ["//tools:tilecheck"] + tools
    native.sh_test(
        name = name,
        size = kwargs.pop("size", "medium"),
        srcs = ["//tools/rules:run_lit.sh"],
        args = ["$(rootpath %s)" % tool for tool in tools] + ["--"] + ["$(rootpath %s)" % src for src in srcs],
        data = ["//tools/rules:lit_config.py", "//tools/rules:path_tools.sh"] + tools + srcs + data,
        **kwargs
    )

def lit_tests_by_folder(name, srcs, **kwargs):
    """Declares a lit test for each first-level folder of `srcs`, named after it, and a suite of them all.

    Args:
      name: The suite.
      srcs: Files with RUN lines, each in some folder.
      **kwargs: Passed to lit_tests.
    """
    folders = {}
    for src in srcs:
        folders.setdefault(src.partition("/")[0], []).append(src)
    for folder, files in folders.items():
        lit_tests(name = folder + "_test", srcs = files, **kwargs)
    native.test_suite(name = name, tests = [folder + "_test" for folder in folders])
