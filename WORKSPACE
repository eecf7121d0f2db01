workspace(name = "tilecheck")

load("//tools/build:repositories.bzl", "conda_environment", "cuda_device", "offline_defaults", "tilecheck_toolchain")

offline_defaults()

tilecheck_toolchain()

cuda_device(name = "cuda_device")

conda_environment(
    name = "triton_environment",
    file = "//:environment-triton.yml",
)
