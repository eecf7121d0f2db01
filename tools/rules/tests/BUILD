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

pytest_test(
    name = "bazel9_test",
    size = "large",
    srcs = ["bazel9_test.py"],
    data = [
        "//examples",
        "//tools/api/tests:prefix",
        "//tools/build:console_blocks.py",
        "@bazel9_environment//:prefix",
    ],
    tags = ["no-sanitize"],
)
