# The command line and the C library read the same flags, and make a diff in the same way.
cc_library(
    name = "flags",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//tools/api:__pkg__",
        "//tools/cli:__pkg__",
    ],
    deps = [
        "//checker",
        "//checker/lit",
        "//checker/logs",
        "//checker/report/explain",
        "//tools/api:plugins",
    ],
)
