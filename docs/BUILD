exports_files(glob(["*.md"]))

filegroup(
    name = "pages",
    srcs = glob(["*.md"]),
    visibility = ["//docs/tests:__pkg__"],
)
