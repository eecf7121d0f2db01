load("//tools/build:lit.bzl", "lit_tests_by_folder")

filegroup(
    name = "cases",
    srcs = glob(["*/*.mlir"]),
    visibility = ["//:__subpackages__"],
)

lit_tests_by_folder(
    name = "ops",
    srcs = glob(["*/*.mlir"]),
    data = glob(["*/*.npy"]),
)
