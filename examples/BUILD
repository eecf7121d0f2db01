filegroup(
    name = "examples",
    srcs = glob(["*/*"]),
    visibility = ["//:__subpackages__"],
)
