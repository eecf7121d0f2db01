load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "manual_test",
    srcs = ["manual_test.py"],
    data = [
        "//:README.md",
        "//conformance/distributed:cases",
        "//conformance/logs/iree:cases",
        "//conformance/logs/wrong:cases",
        "//conformance/suites/tensor:cases",
        "//conformance/suites/triton:cases",
        "//conformance/suites/undefined:cases",
        "//docs:pages",
        "//examples",
        "//tools/build:console_blocks.py",
    ],
)
