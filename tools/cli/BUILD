load("//tools/rules:registry.bzl", "c_registry")

c_registry(
    name = "command_registry",
    srcs = glob(["commands/*.c"]),
    header = "tools/cli/command.h",
    prefix = "tc_command_",
    table = "tc_commands",
    type = "TcCommand",
)

FLAG_SOURCES = [
    "command.c",
    "launch_flags.c",
]

# The C library reads the same flags.
cc_library(
    name = "flags",
    srcs = FLAG_SOURCES,
    hdrs = [source.removesuffix(".c") + ".h" for source in FLAG_SOURCES],
    visibility = ["//tools/api:__pkg__"],
    deps = [
        "//conformance/harness",
        "//tools/api:plugins",
    ],
)

cc_library(
    name = "cli",
    srcs = glob(
        [
            "*.c",
            "commands/*.c",
        ],
        exclude = FLAG_SOURCES,
    ) + [":command_registry"],
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":flags",
        "//compiler",
        "//compiler/targets:cpu",
        "//conformance/explain",
        "//conformance/fuzz",
        "//conformance/harness",
        "//conformance/lit",
        "//conformance/logs",
        "//conformance/mutants",
        "//conformance/order",
        "//conformance/reduce",
        "//tools/api:plugins",
    ],
)
