cc_library(
    name = "mutants",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//compiler",
        "//conformance/harness",
        "//conformance/inputs",
        "//interpreter",
        "//ir",
    ],
)
