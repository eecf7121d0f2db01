cc_library(
    name = "fuzz",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//checker/generate",
        "//checker/logs",
        "//checker/report/explain",
        "//compiler",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
