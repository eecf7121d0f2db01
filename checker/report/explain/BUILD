genrule(
    name = "style",
    srcs = ["page/style.css"],
    outs = ["style.c"],
    cmd = r"""(echo 'const char tc_page_style[] ='; sed 's/["\\]/\\&/g; s/.*/"&\\n"/' $<; echo ';') > $@""",
)

cc_library(
    name = "explain",
    srcs = glob(["**/*.c"]) + [":style"],
    hdrs = glob(["**/*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//interpreter",
        "//ir",
        "@toolchain//:xxhash",
    ],
)
