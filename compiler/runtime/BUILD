package(default_visibility = [
    "//checker:__subpackages__",
    "//compiler:__subpackages__",
    "//tools:__subpackages__",
])

cc_library(
    name = "runtime",
    srcs = glob(["**/*.c"]),
    hdrs = glob(["**/*.h"]),
    data = ["//compiler/codegen:libtilecheck_llvm.so"],
    linkopts = [
        "-ldl",
        "-lpthread",
    ],
    deps = [
        "//compiler/codegen:abi",
        "//ir",
    ],
)

cc_library(
    name = "cuda_driver_api",
    hdrs = ["cuda/cuda_driver.h"],
    deps = ["//ir"],
)
