load("//tools/rules:pytest.bzl", "pytest_test")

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
