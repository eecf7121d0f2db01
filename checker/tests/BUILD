load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "harness_test",
    srcs = glob(["*_test.py"]),
    data = [
        "conftest.py",
        "//examples",
    ],
)

cc_test(
    name = "wrong_pass_test",
    size = "medium",
    srcs = ["wrong_pass_test.c"],
    data = ["//examples"],
    deps = [
        "//checker",
        "//compiler",
        "//tools/cli",
        "@toolchain//:cmocka",
    ],
)

cc_test(
    name = "differ_test",
    size = "small",
    srcs = ["differ_test.c"],
    deps = [
        "//checker",
        "@toolchain//:cmocka",
    ],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
