cc_library(
    name = "logs",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//ir",
        "@toolchain//:xxhash",
        "@toolchain//:zlib",
    ],
)
