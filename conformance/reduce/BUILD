cc_library(
    name = "reduce",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//compiler",
        "//conformance/explain",
        "//conformance/fuzz",
        "//conformance/harness",
        "//conformance/inputs",
        "//conformance/logs",
        "//interpreter",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
