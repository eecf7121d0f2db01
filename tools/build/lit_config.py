"""lit's configuration for every suite. lit runs this file with `config` among its globals."""

import os

import lit.formats  # type: ignore[import-not-found, import-untyped, unused-ignore]

suite = globals()["config"]
suite.name = "tilecheck"
suite.suffixes = [".mlir", ".test"]
suite.test_format = lit.formats.ShTest(execute_external=True)
suite.environment["PATH"] = os.environ["PATH"]
