cc_library(
    name = "lit",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//checker",
        "//checker/fuzz",
        "//checker/logs",
        "//ir",
    ],
)
