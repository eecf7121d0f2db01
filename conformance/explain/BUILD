cc_library(
    name = "explain",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//conformance/harness",
        "//interpreter",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
