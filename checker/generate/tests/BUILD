load("//tools/build:pytest.bzl", "pytest_test")

cc_test(
    name = "generate_test",
    size = "medium",
    srcs = ["generate_test.c"],
    args = ["$(rootpath @toolchain//:bin/mlir-opt)"],
    data = ["@toolchain//:bin/mlir-opt"],
    deps = [
        "//checker",
        "//checker/generate",
        "@toolchain//:cmocka",
    ],
)

pytest_test(
    name = "slice_test",
    srcs = ["slice_test.py"],
    shard_count = 2,
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
