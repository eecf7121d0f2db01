package(default_visibility = ["//tools:__subpackages__"])

exports_files(["tilecheck.h"])

cc_library(
    name = "header",
    hdrs = ["tilecheck.h"],
    includes = ["."],
    visibility = ["//visibility:public"],
)

# A plug-in is linked against nothing: it finds these functions in the program that loads it.
cc_library(
    name = "plugins",
    srcs = [
        "ir_change.c",
        "ir_read.c",
        "plugin.c",
    ],
    hdrs = ["plugin.h"],
    linkopts = [
        "-ldl",
        "-Wl,--export-dynamic-symbol=tc_ir_*",
    ],
    deps = [
        ":header",
        "//compiler",
        "//ir",
    ],
    alwayslink = True,
)
