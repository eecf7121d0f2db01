cc_library(
    name = "hardware",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker/cases",
        "//checker/compare",
        "//compiler",
        "//compiler/runtime",
    ],
)
