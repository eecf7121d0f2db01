cc_library(
    name = "lit",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//conformance/fuzz",
        "//conformance/harness",
        "//ir",
    ],
)
