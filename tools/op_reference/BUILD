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

cc_binary(
    name = "op_rows",
    srcs = ["op_rows.c"],
    deps = [
        "//ir",
        "@toolchain//:jansson",
    ],
)

pytest_test(
    name = "compare_ops_test",
    srcs = ["compare_ops_test.py"],
    data = [
        "compare_ops.py",
        "tablegen.py",
    ],
    tools = [":op_rows"],
)
