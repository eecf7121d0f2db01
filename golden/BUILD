load("//tools/build:pytest.bzl", "pytest_test")

exports_files(glob(["*/*.golden"]))

pytest_test(
    name = "oracle_test",
    srcs = ["oracle_test.py"],
    data = glob(["*/*.golden"]) + [
        "//conformance/suites/stablehlo:cases",
        "//conformance/suites/tensor:cases",
        "//conformance/suites/torch:cases",
        "//conformance/suites/triton:cases",
        "//conformance/suites/undefined:cases",
    ],
)

# With the module that reads them.
filegroup(
    name = "distributed",
    srcs = glob(["distributed/*/*.golden"]) + ["oracle_test.py"],
    visibility = ["//:__subpackages__"],
)

filegroup(
    name = "suites",
    srcs = glob([
        "tensor/*.golden",
        "triton/*.golden",
    ]),
    visibility = ["//:__subpackages__"],
)
