cc_library(
    name = "inputs",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//interpreter",
        "@toolchain//:xxhash",
    ],
)
