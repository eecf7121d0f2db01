cc_library(
    name = "order",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tools:__subpackages__"],
    deps = [
        "//checker",
        "//compiler",
    ],
)
