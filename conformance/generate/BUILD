cc_library(
    name = "generate",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//conformance/inputs",
        "//interpreter",
        "//ir",
    ],
)
