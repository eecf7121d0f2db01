load("//tools/build:lit.bzl", "lit_tests")

lit_tests(
    name = "lit_test",
    srcs = glob(["*.mlir"]),
)
