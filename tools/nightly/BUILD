filegroup(
    name = "nightly",
    srcs = glob(["*.py"]),
    visibility = [
        "//tools/bundle:__pkg__",
        "//tools/nightly/tests:__pkg__",
    ],
)
