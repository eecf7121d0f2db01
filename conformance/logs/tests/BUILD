load("//tools/rules:pytest.bzl", "pytest_test")

pytest_test(
    name = "recorded_logs_test",
    srcs = ["recorded_logs_test.py"],
    data = [
        "checking.py",
        "//conformance/correct_pipelines:cases",
        "//conformance/miscompilations:cases",
    ],
)

[
    pytest_test(
        name = name,
        srcs = [name + ".py"],
        data = ["checking.py"],
        tools = ["@toolchain//:bin/mlir-opt"],
    )
    for name in [
        "explanation_test",
        "generated_inputs_test",
        "log_forms_test",
    ]
]

exports_files(
    ["checking.py"],
    visibility = ["//conformance:__subpackages__"],
)
