load("//tools/build:pytest.bzl", "pytest_test")

exports_files(["replay.py"])

pytest_test(
    name = "regressions_test",
    srcs = ["regressions_test.py"],
    data = ["replay.py"] + glob(["*/*/*"]),
)
