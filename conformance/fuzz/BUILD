cc_library(
    name = "fuzz",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//compiler",
        "//conformance/explain",
        "//conformance/generate",
        "//conformance/harness",
        "//conformance/logs",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
