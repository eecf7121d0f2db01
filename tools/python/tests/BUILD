load("//tools/build:pytest.bzl", "pytest_test")

CASES = [
    "//conformance/logs/wrong:cases",
    "//conformance/suites/undefined:cases",
    "//examples",
]

INSTALLING = [
    "installation.py",
    "//tools/python:wheel_inputs",
    "//tools/build:console_blocks.py",
]

pytest_test(
    name = "api_test",
    srcs = ["api_test.py"],
    data = CASES + ["//tools/python:package"],
    env = {"PYTHONPATH": "tools/python"},
)

pytest_test(
    name = "jax_test",
    srcs = ["jax_test.py"],
    data = [
        "with_jax/functions.py",
        "//tools/python:package",
        "@jax_environment//:prefix",
    ],
    tags = ["no-sanitize"],
)

pytest_test(
    name = "torch_test",
    srcs = ["torch_test.py"],
    data = [
        "with_torch/modules.py",
        "//tools/python:package",
        "@torch_mlir//:prefix",
        "@triton_environment//:prefix",
    ],
    tags = ["no-sanitize"],
)

pytest_test(
    name = "wheel_test",
    srcs = [
        "plugin_test.py",
        "wheel_test.py",
    ],
    data = CASES + INSTALLING + [
        "conftest.py",
        "//docs:guides/python.md",
    ],
    tags = ["no-sanitize"],
)

pytest_test(
    name = "triton_test",
    size = "large",
    srcs = ["triton_test.py"],
    data = INSTALLING + glob(["with_triton/*.py"]) + [
        "//docs:guides/triton-kernels.md",
        "//docs:start/tutorial.md",
        "@newest_triton//:prefix",
        "@triton_environment//:prefix",
    ],
    tags = ["no-sanitize"],
)
