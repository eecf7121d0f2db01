load("//tools/build:registry.bzl", "c_registry")

package(default_visibility = ["//:__subpackages__"])

c_registry(
    name = "dialect_registry",
    srcs = glob(["dialects/**/*.c"]),
    header = "ir/op_def.h",
    prefix = "tc_dialect_",
    table = "tc_dialects",
    type = "TcDialect",
)

genrule(
    name = "op_ids",
    srcs = glob([
        "dialects/**/*.c",
        "dialects/**/*.h",
    ]),
    outs = ["op_ids.h"],
    cmd = "$(location //tools/build:op_ids.sh) $(SRCS) > $@",
    tools = ["//tools/build:op_ids.sh"],
)

cc_library(
    name = "ir",
    srcs = glob([
        "*.c",
        "dialects/**/*.c",
        "text/*.c",
    ]) + [":dialect_registry"],
    hdrs = glob([
        "*.h",
        "dialects/**/*.h",
        "text/*.h",
    ]) + [":op_ids"],
    linkopts = ["-lm"],
    deps = ["//base"],
)
