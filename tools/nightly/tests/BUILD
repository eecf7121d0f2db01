load("//tools/build:pytest.bzl", "pytest_test")

cc_binary(
    name = "wrong_tilecheck",
    testonly = True,
    srcs = ["wrong_tilecheck.c"],
    deps = [
        "//compiler",
        "//tools/cli",
    ],
)

pytest_test(
    name = "nights_test",
    srcs = ["nights_test.py"],
    data = [
        "//conformance/distributed:cases",
        "//conformance/distributed:cases.py",
        "//conformance/logs/right:cases",
        "//conformance/suites/triton:cases",
        "//conformance/whole_models",
        "//golden:distributed",
        "//golden:triton/inline_asm.golden",
        "//golden:triton/softmax.golden",
        "//golden:triton/vec_add.golden",
        "//tools/nightly",
    ],
    tools = [":wrong_tilecheck"],
)

pytest_test(
    name = "changes_test",
    srcs = ["changes_test.py"],
    data = ["//tools/nightly"],
)
