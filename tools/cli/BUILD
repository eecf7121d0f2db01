load("//tools/rules:registry.bzl", "c_registry")

c_registry(
    name = "command_registry",
    srcs = glob(["commands/*.c"]),
    header = "tools/cli/command.h",
    prefix = "tc_command_",
    table = "tc_commands",
    type = "TcCommand",
)

cc_library(
    name = "cli",
    srcs = glob([
        "*.c",
        "commands/*.c",
    ]) + [":command_registry"],
    hdrs = glob(["*.h"]),
    visibility = [
        "//conformance:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//compiler",
        "//compiler/targets:cpu",
        "//conformance/explain",
        "//conformance/fuzz",
        "//conformance/harness",
        "//conformance/lit",
        "//conformance/logs",
        "//conformance/order",
        "//conformance/reduce",
        "//tools/api:plugins",
    ],
)
