filegroup(
    name = "nightly",
    srcs = glob(["*.py"]),
    visibility = ["//tools/nightly/tests:__pkg__"],
)
