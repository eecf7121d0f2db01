package(default_visibility = [
    "//conformance:__subpackages__",
    "//tools:__subpackages__",
])

cc_library(
    name = "harness",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//compiler",
        "//compiler/targets:cpu",
        "//conformance/inputs",
        "//interpreter",
        "//ir",
        "@toolchain//:jansson",
        "@toolchain//:xxhash",
        "@toolchain//:zlib",
    ],
)
