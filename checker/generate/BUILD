cc_library(
    name = "generate",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker/inputs",
        "//interpreter",
        "//ir",
    ],
)
