load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "mutants_test",
    srcs = ["mutants_test.py"],
    data = [
        "//conformance/distributed:cases",
        "//conformance/suites/tensor:cases",
        "//conformance/suites/triton:cases",
    ],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
