workspace(name = "tilecheck")

load("//tools/rules:repositories.bzl", "conda_environment", "offline_defaults", "tilecheck_toolchain")

offline_defaults()

tilecheck_toolchain()

conda_environment(
    name = "triton_environment",
    file = "//:environment-triton.yml",
)
