load("//tools/build:pytest.bzl", "pytest_test")

cc_binary(
    name = "buggy_tilecheck",
    testonly = True,
    srcs = ["buggy_tilecheck.c"],
    deps = [
        "//compiler",
        "//ir",
        "//tools/cli",
    ],
)

pytest_test(
    name = "fuzz_test",
    srcs = ["fuzz_test.py"],
    tools = [":buggy_tilecheck"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
