load("//tools/rules:pytest.bzl", "pytest_test")

pytest_test(
    name = "lit_test",
    srcs = glob(["*_test.py"]),
    data = ["//conformance/logs/tests:checking.py"],
    tools = ["@toolchain//:bin/mlir-opt"],
)
