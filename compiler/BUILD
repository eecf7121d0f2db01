load("//tools/build:registry.bzl", "c_registry")

package(default_visibility = [
    "//checker:__subpackages__",
    "//compiler:__subpackages__",
    "//tools:__subpackages__",
])

c_registry(
    name = "pass_registry",
    srcs = glob(["passes/**/*.c"]),
    header = "compiler/pass.h",
    prefix = "tc_pass_",
    table = "tc_passes",
    type = "TcPass",
)

c_registry(
    name = "property_registry",
    srcs = glob(["properties/*.c"]),
    header = "compiler/property.h",
    prefix = "tc_property_",
    table = "tc_properties",
    type = "TcProperty",
)

cc_library(
    name = "compiler",
    srcs = glob(["**/*.c"]) + [
        ":pass_registry",
        ":property_registry",
    ],
    hdrs = glob(["**/*.h"]),
    deps = ["//ir"],
)
