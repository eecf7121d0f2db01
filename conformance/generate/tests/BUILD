cc_test(
    name = "generate_test",
    size = "medium",
    srcs = ["generate_test.c"],
    args = ["$(rootpath @toolchain//:bin/mlir-opt)"],
    data = ["@toolchain//:bin/mlir-opt"],
    deps = [
        "//conformance/generate",
        "//conformance/harness",
        "@toolchain//:cmocka",
    ],
)
