load("//tools/rules:pytest.bzl", "pytest_test")

pytest_test(
    name = "workspace_test",
    size = "large",
    srcs = ["workspace_test.py"],
    data = [
        "//examples",
        "//tools/api:tilecheck.h",
        "//tools/rules:tilecheck.bzl",
    ],
    tags = ["no-sanitize"],
)
