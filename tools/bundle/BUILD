load("//tools/build:pytest.bzl", "pytest_test")

cc_binary(
    name = "device_suite",
    srcs = ["device_suite.c"],
    deps = ["//checker"],
)

CONTENTS = glob(["runner/*.py"]) + [
    "__init__.py",
    "bundle.py",
    "instruction_probes.py",
    "tensor_core_probes.py",
    "//tools:benchmarks/formulas.py",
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
    size = "large",
    srcs = ["bundle_test.py"],
    data = CONTENTS + [
        "//compiler/runtime/tests/mock_cuda:libcuda.so.1",
        "//tools/nightly",
        "@newest_triton//:prefix",
        "@triton_environment//:prefix",
    ],
    tags = ["no-sanitize"],
    tools = ["@toolchain//:bin/ptxas"],
)

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
