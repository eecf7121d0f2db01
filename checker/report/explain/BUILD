cc_library(
    name = "explain",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//interpreter",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
