package(default_visibility = ["//tools:__subpackages__"])

exports_files(
    ["tilecheck.h"],
    visibility = ["//:__subpackages__"],
)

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

cc_library(
    name = "api",
    srcs = [
        "calls.c",
        "job.c",
        "job.h",
        "result.c",
        "result.h",
    ],
    deps = [
        ":header",
        "//checker",
        "//tools/flags",
    ],
    alwayslink = True,
)

genrule(
    name = "exports",
    srcs = ["tilecheck.h"],
    outs = ["exports.lds"],
    cmd = r"(echo '{ global:'; sed -n 's/^TC_API .*\b\(tc_[a-z_]*\)(.*/\1;/p' $<; echo 'local: *; };') > $@",
)

cc_binary(
    name = "libtilecheck.so",
    additional_linker_inputs = ["exports.lds"],
    linkopts = [
        "-Wl,-soname,libtilecheck.so",
        "-Wl,--version-script=$(location exports.lds)",
    ],
    linkshared = True,
    visibility = ["//:__subpackages__"],
    deps = [":api"],
)
