cc_library(
    name = "report",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = ["//checker/cases"],
)
