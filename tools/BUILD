cc_binary(
    name = "tilecheck",
    srcs = ["tilecheck.c"],
    visibility = ["//visibility:public"],
    deps = ["//tools/cli"],
)
