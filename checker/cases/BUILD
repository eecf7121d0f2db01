cc_library(
    name = "cases",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker/inputs",
        "//interpreter",
        "//ir",
        "@toolchain//:jansson",
        "@toolchain//:xxhash",
        "@toolchain//:zlib",
    ],
)
