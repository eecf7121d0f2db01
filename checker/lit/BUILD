cc_library(
    name = "lit",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker/tests/fuzzers:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//checker/fuzz",
        "//checker/logs",
        "//ir",
    ],
)
