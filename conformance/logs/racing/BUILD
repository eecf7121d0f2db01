filegroup(
    name = "cases",
    srcs = glob(["*/*"]),
    visibility = ["//:__subpackages__"],
)
