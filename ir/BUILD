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
    ]),
    linkopts = ["-lm"],
    deps = ["//base"],
)
