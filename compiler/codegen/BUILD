package(default_visibility = [
    "//checker:__subpackages__",
    "//compiler:__subpackages__",
    "//tools:__subpackages__",
])

# What compiled code and the runtime agree on.
cc_library(
    name = "abi",
    hdrs = [
        "device.h",
        "native.h",
    ],
    deps = ["//ir"],
)

# All that calls LLVM. It is loaded on demand, so the program runs where LLVM is not installed. It is not linked with
# LLVM, whose symbols would tie it to one release: the runtime loads one first.
cc_binary(
    name = "libtilecheck_llvm.so",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    linkopts = ["-Wl,-Bsymbolic"],
    linkshared = True,
    deps = [
        "//ir",
        "@toolchain//:sleef",
    ],
)
