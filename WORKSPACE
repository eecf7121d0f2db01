workspace(name = "tilecheck")

load("//tools/rules:repositories.bzl", "offline_defaults", "tilecheck_toolchain")

offline_defaults()

tilecheck_toolchain()
