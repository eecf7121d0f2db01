# With its folder on LD_LIBRARY_PATH, tilecheck finds a CUDA device.
cc_binary(
    name = "libcuda.so.1",
    testonly = True,
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    linkopts = [
        "-lm",
        "-Wl,-Bsymbolic",
    ],
    linkshared = True,
    visibility = ["//:__subpackages__"],
    deps = [
        "//compiler/runtime:cuda_driver_api",
        "//ir",
    ],
)
