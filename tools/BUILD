cc_binary(
    name = "tilecheck",
    srcs = ["tilecheck.c"],
    visibility = ["//visibility:public"],
    deps = ["//tools/cli"],
)

exports_files(
    ["benchmarks/formulas.py"],
    visibility = ["//tools/bundle:__pkg__"],
)
