load("//tools/rules:registry.bzl", "c_registry")

c_registry(
    name = "command_registry",
    srcs = glob(["commands/*.c"]),
    header = "tools/cli/command.h",
    prefix = "tc_command_",
    table = "tc_commands",
    type = "TcCommand",
)

SHARED_SOURCES = [
    "command.c",
    "diffing.c",
    "launch_flags.c",
]

# The C library reads the same flags, and makes a diff in the same way.
cc_library(
    name = "shared",
    srcs = SHARED_SOURCES,
    hdrs = [source.removesuffix(".c") + ".h" for source in SHARED_SOURCES],
    visibility = ["//tools/api:__pkg__"],
    deps = [
        "//conformance/explain",
        "//conformance/harness",
        "//conformance/lit",
        "//conformance/logs",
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
        exclude = SHARED_SOURCES,
    ) + [":command_registry"],
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":shared",
        "//compiler",
        "//compiler/targets:cpu",
        "//conformance/explain",
        "//conformance/fuzz",
        "//conformance/harness",
        "//conformance/lit",
        "//conformance/mutants",
        "//conformance/order",
        "//conformance/reduce",
        "//tools/api:plugins",
    ],
)
