load("//tools/build:lit.bzl", "lit_tests")

cc_binary(
    name = "broken_tilecheck",
    testonly = True,
    srcs = ["broken_tilecheck.c"],
    deps = [
        "//compiler",
        "//tools/cli",
    ],
)

lit_tests(
    name = "blame_test",
    srcs = glob(["*.mlir"]),
    data = ["//conformance/distributed:cases"],
    tools = [":broken_tilecheck"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
