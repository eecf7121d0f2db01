filegroup(
    name = "cases",
    srcs = glob(["*/*"]),
    visibility = ["//conformance:__subpackages__"],
)
