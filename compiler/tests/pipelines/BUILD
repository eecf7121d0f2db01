load("//tools/build:pytest.bzl", "pytest_test")

[
    pytest_test(
        name = source.removesuffix(".py"),
        srcs = [source],
        data = [
            "conftest.py",
            "//conformance/suites/tensor:cases",
            "//conformance/suites/triton:cases",
        ],
    )
    for source in glob(["*_test.py"])
]

test_suite(
    name = "tests",
    visibility = ["//conformance:__pkg__"],
)
