load("//tools/build:lit.bzl", "lit_tests")

cc_binary(
    name = "faulty_tilecheck",
    testonly = True,
    srcs = ["faulty_tilecheck.c"],
    deps = [
        "//compiler",
        "//tools/cli",
    ],
)

lit_tests(
    name = "manager_test",
    srcs = glob(["*.mlir"]),
    tools = [":faulty_tilecheck"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
