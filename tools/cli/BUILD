load("//tools/build:registry.bzl", "c_registry")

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
    srcs = glob(["**/*.c"]) + [":command_registry"],
    hdrs = glob(["*.h"]),
    visibility = [
        "//checker:__subpackages__",
        "//compiler/tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//checker",
        "//checker/fuzz",
        "//checker/lit",
        "//checker/mutants",
        "//checker/order",
        "//checker/reduce",
        "//checker/report/explain",
        "//compiler",
        "//compiler/runtime",
        "//tools/api:plugins",
        "//tools/flags",
    ],
)
