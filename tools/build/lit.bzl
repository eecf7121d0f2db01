"""Runs .mlir files under lit, with tilecheck, FileCheck and not on the PATH."""

load(":script_test.bzl", "script_test")

def lit_tests(name, data = [], **kwargs):
    """Declares one test, in which each file is a test case. `--test_filter=REGEX` picks some.

    Args:
      name: The test.
      data: Files that the RUN lines read, which keep their places relative to %S.
      **kwargs: Passed to script_test: srcs, tools, shard_count.
    """
    script_test(name = name, script = "//tools/build:run_lit.sh", data = data + ["//tools/build:lit_config.py"], **kwargs)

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
