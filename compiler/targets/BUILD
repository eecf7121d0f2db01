package(default_visibility = [
    "//compiler:__subpackages__",
    "//conformance:__subpackages__",
    "//tools:__subpackages__",
])

cc_library(
    name = "cpu",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    data = [":libtilecheck_llvm.so"],
    linkopts = [
        "-ldl",
        "-lpthread",
    ],
    deps = ["//ir"],
)

cc_library(
    name = "cuda_driver_api",
    hdrs = ["cuda_driver.h"],
    deps = ["//ir"],
)

# All that links LLVM. It is loaded on demand, so the program runs where LLVM is not installed.
cc_binary(
    name = "libtilecheck_llvm.so",
    srcs = glob(["llvm/*"]) + [
        "device.h",
        "native.h",
    ],
    linkopts = ["-Wl,-Bsymbolic"],
    linkshared = True,
    deps = [
        "//ir",
        "@toolchain//:llvm",
        "@toolchain//:sleef",
    ],
)
