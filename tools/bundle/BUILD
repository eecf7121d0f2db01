load("//tools/build:pytest.bzl", "pytest_test")

cc_binary(
    name = "device_suite",
    srcs = ["device_suite.c"],
    deps = ["//checker"],
)

CONTENTS = [
    "bundle.py",
    "run.sh",
    ":device_suite",
    "//conformance/full_size:programs",
    "//conformance/suites/tensor:cases",
    "//conformance/suites/triton:cases",
    "//golden:suites",
    "//tools/python:hatch_build.py",
]

sh_binary(
    name = "bundle",
    srcs = ["bundle.sh"],
    args = ["$(rootpath @toolchain//:bin/python)"],
    data = CONTENTS + [
        "//tools:tilecheck",
        "@toolchain//:bin/python",
    ],
    visibility = ["//conformance/bundle:__pkg__"],
)

pytest_test(
    name = "bundle_test",
    srcs = ["bundle_test.py"],
    data = CONTENTS + ["//compiler/runtime/tests/mock_cuda:libcuda.so.1"],
    tags = ["no-sanitize"],
    tools = ["@toolchain//:bin/ptxas"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
