cc_library(
    name = "compare",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker/cases",
        "//checker/inputs",
        "//checker/report",
        "//interpreter",
        "@toolchain//:xxhash",
    ],
)
