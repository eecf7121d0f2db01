cc_library(
    name = "base",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkopts = ["-lpthread"],
    visibility = ["//:__subpackages__"],
    deps = ["@toolchain//:xxhash"],
)
