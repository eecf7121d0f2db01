workspace(name = "tilecheck")

load("//tools/build:repositories.bzl", "conda_environment", "cuda_device", "offline_defaults", "tilecheck_toolchain", "triton_wheel")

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

triton_wheel(
    name = "newest_triton",
    environment = "@triton_environment//:prefix",
    requirement = "triton==3.9.0",
)
