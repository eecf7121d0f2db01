load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "lit_test",
    srcs = glob(["*_test.py"]),
    data = ["//checker/logs/tests:checking.py"],
    tools = ["@toolchain//:bin/mlir-opt"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
