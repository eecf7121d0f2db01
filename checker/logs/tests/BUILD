load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "recorded_logs_test",
    srcs = ["recorded_logs_test.py"],
    data = [
        "checking.py",
        "//conformance/logs/right:cases",
        "//conformance/logs/wrong:cases",
    ],
)

pytest_test(
    name = "functions_test",
    srcs = ["functions_test.py"],
    data = ["checking.py"],
)

pytest_test(
    name = "threads_test",
    srcs = ["threads_test.py"],
    data = [
        "checking.py",
        "//conformance/logs/racing:cases",
        "//conformance/logs/right:cases",
    ],
)

pytest_test(
    name = "iree_test",
    srcs = ["iree_test.py"],
    data = [
        "checking.py",
        "//conformance/logs/iree:cases",
    ],
)

[
    pytest_test(
        name = name,
        srcs = [name + ".py"],
        data = ["checking.py"],
        tools = ["@toolchain//:bin/mlir-opt"],
    )
    for name in [
        "explanation_test",
        "generated_inputs_test",
        "log_forms_test",
        "lowered_test",
    ]
]

exports_files(
    ["checking.py"],
    visibility = ["//checker:__subpackages__"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
