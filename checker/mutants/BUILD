cc_library(
    name = "mutants",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//checker",
        "//checker/inputs",
        "//compiler",
        "//interpreter",
        "//ir",
    ],
)
