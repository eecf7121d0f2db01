load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "terminal_test",
    srcs = ["terminal_test.py"],
    data = [
        "//examples",
        "//tools/api:tilecheck.h",
    ],
)
