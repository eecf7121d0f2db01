load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "workspace_test",
    size = "large",
    srcs = ["workspace_test.py"],
    data = [
        "//docs:pages",
        "//examples",
        "//tools/api/tests:prefix",
    ],
    tags = ["no-sanitize"],
)
