cc_library(
    name = "logs",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//conformance/harness",
        "//ir",
        "@toolchain//:xxhash",
        "@toolchain//:zlib",
    ],
)
