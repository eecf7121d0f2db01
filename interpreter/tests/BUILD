load("//tools/build:lit.bzl", "lit_tests")
load("//tools/build:pytest.bzl", "pytest_test")

[
    pytest_test(
        name = source.removesuffix(".py"),
        srcs = [source],
        data = [
            "interpret.py",
            "launch_ptx.py",
            "//conformance/suites/triton:cases",
        ],
    )
    for source in glob(["*_test.py"])
]

[
    cc_test(
        name = source.removesuffix(".c"),
        size = "medium",
        srcs = [source],
        deps = [
            "//interpreter",
            "@toolchain//:cmocka",
        ],
    )
    for source in glob(["*_test.c"])
]

lit_tests(
    name = "lit_test",
    srcs = glob(["*.mlir"]),
)
