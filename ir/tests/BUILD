load("//tools/build:lit.bzl", "lit_tests")

lit_tests(
    name = "lit_test",
    srcs = glob(["*.mlir"]),
)

cc_test(
    name = "rows_test",
    size = "small",
    srcs = ["rows_test.c"],
    deps = [
        "//ir",
        "@toolchain//:cmocka",
    ],
)

cc_test(
    name = "round_trip_test",
    size = "medium",
    srcs = ["round_trip_test.c"],
    args = ["$(rootpaths //conformance/ops:cases)"],
    data = ["//conformance/ops:cases"],
    deps = [
        "//ir",
        "@toolchain//:cmocka",
    ],
)
