load("//tools/build:pytest.bzl", "pytest_test")

cc_binary(
    name = "op_reference",
    srcs = ["op_reference.c"],
    deps = ["//interpreter"],
)

pytest_test(
    name = "op_reference_test",
    srcs = ["op_reference_test.py"],
    data = [
        "//conformance/ops:cases",
        "//docs:ops.md",
    ],
    tools = [":op_reference"],
)
