cc_library(
    name = "checker",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker/cases",
        "//checker/compare",
        "//checker/hardware",
        "//checker/report",
        "//compiler",
        "//compiler/runtime",
    ],
)
