cc_library(
    name = "reduce",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//checker/fuzz",
        "//checker/inputs",
        "//checker/logs",
        "//checker/report/explain",
        "//compiler",
        "//interpreter",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
