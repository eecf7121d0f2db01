load("//tools/build:registry.bzl", "c_registry")

# The compiler may not use this: if they shared arithmetic, their agreement would prove nothing.
package(default_visibility = [
    "//checker:__subpackages__",
    "//interpreter:__subpackages__",
    "//tools:__subpackages__",
])

c_registry(
    name = "op_registry",
    srcs = glob(["ops/**/*.c"]),
    header = "interpreter/step.h",
    prefix = "tc_ops_",
    table = "tc_op_tables",
    type = "TcOpTable",
)

cc_library(
    name = "interpreter",
    srcs = glob(["**/*.c"]) + [":op_registry"],
    hdrs = glob(["**/*.h"]),
    linkopts = ["-lpthread"],
    deps = [
        "//ir",
        "@toolchain//:sleef",
        "@toolchain//:xxhash",
    ],
)
