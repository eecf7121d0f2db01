load("//tools/build:pytest.bzl", "pytest_test")

cc_binary(
    name = "faulty.so",
    testonly = True,
    srcs = ["faulty.c"],
    linkshared = True,
    deps = ["//tools/api:header"],
)

pytest_test(
    name = "reduce_test",
    srcs = ["reduce_test.py"],
    data = [
        ":faulty.so",
        "//conformance/distributed:cases",
        "//conformance/logs/wrong:cases",
        "//conformance/regressions:replay.py",
        "//conformance/suites/tensor:cases",
        "//conformance/suites/triton:cases",
    ],
    tools = ["@toolchain//:bin/mlir-opt"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
