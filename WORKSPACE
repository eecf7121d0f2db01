workspace(name = "tilecheck")

load("//tools/build:repositories.bzl", "conda_environment", "cuda_device", "offline_defaults", "python_wheel", "tilecheck_toolchain")

offline_defaults()

tilecheck_toolchain()

cuda_device(name = "cuda_device")

conda_environment(
    name = "triton_environment",
    file = "//:environment-triton.yml",
)

conda_environment(
    name = "jax_environment",
    file = "//:environment-jax.yml",
)

conda_environment(
    name = "bazel9_environment",
    file = "//:environment-bazel9.yml",
)

python_wheel(
    name = "newest_triton",
    environment = "@triton_environment//:prefix",
    requirement = "triton==3.9.0",
)

python_wheel(
    name = "torch_mlir",
    environment = "@triton_environment//:prefix",
    requirement = "torch-mlir>=20261001",
)
