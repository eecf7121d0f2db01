load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//:tilecheck.bzl", "tilecheck_compiler_test", "tilecheck_pass_test", "tilecheck_plugin")

cc_binary(
    name = "my-opt",
    srcs = ["my_opt.c"],
)

tilecheck_compiler_test(
    name = "my_opt_test",
    cases = glob(["tests/*.mlir"]),
    compiler = ":my-opt",
    flags = ["--commute=arith.muli"],
    fuzz_count = 50,
    shard_count = 2,
)

tilecheck_plugin(
    name = "multiply_to_shift",
    srcs = ["multiply_to_shift.c"],
)

tilecheck_pass_test(
    name = "multiply_to_shift_test",
    cases = ["tests/scale.mlir"],
    passes = "multiply-to-shift",
    plugins = [":multiply_to_shift"],
)
