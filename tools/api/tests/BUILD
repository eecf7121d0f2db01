load("//tools/build:lit.bzl", "lit_tests")
load("//tools/build:pytest.bzl", "pytest_test")
load("//tools/rules:tilecheck.bzl", "tilecheck_pass_test", "tilecheck_plugin")

tilecheck_plugin(
    name = "multiply_to_shift",
    srcs = ["//examples:bazel/multiply_to_shift.c"],
)

tilecheck_pass_test(
    name = "multiply_to_shift_test",
    passes = "multiply-to-shift",
    plugins = [":multiply_to_shift"],
    shard_count = 2,
)

cc_test(
    name = "library_test",
    size = "small",
    srcs = ["library_test.c"],
    data = [
        ":multiply_to_shift",
        "//conformance/logs/wrong:cases",
    ],
    deps = [
        "//tools/api",
        "@toolchain//:cmocka",
    ],
)

tilecheck_plugin(
    name = "exercise",
    testonly = True,
    srcs = ["exercise.c"],
)

lit_tests(
    name = "plugin_test",
    srcs = ["plugin.mlir"],
    tools = [":exercise.so"],
)

filegroup(
    name = "prefix",
    srcs = [
        "prefix.py",
        "//tools/api:libtilecheck.so",
        "//tools/api:tilecheck.h",
        "//tools/build:console_blocks.py",
        "//tools/rules:tilecheck.bzl",
    ],
    visibility = ["//tools:__subpackages__"],
)

pytest_test(
    name = "outside_build_test",
    srcs = ["outside_build_test.py"],
    data = [
        ":prefix",
        "//docs:pages",
        "//examples",
    ],
    tags = ["no-sanitize"],
)
