load("//tools/build:lit.bzl", "lit_tests")
load("//tools/build:pytest.bzl", "pytest_test")

lit_tests(
    name = "lit_test",
    srcs = glob(["*.mlir"]),
)

pytest_test(
    name = "arithmetic_test",
    srcs = ["arithmetic_test.py"],
)

pytest_test(
    name = "compiling_test",
    srcs = ["compiling_test.py"],
)

pytest_test(
    name = "random_tiles_test",
    srcs = ["random_tiles_test.py"],
)

pytest_test(
    name = "threads_test",
    srcs = ["threads_test.py"],
)

pytest_test(
    name = "cuda_test",
    srcs = ["cuda_test.py"],
    data = glob(["cuda/*.mlir"]) + [
        "//compiler/runtime/tests/mock_cuda:libcuda.so.1",
        "//conformance/ops:cases",
        "//conformance/suites/triton:cases",
    ],
    tools = ["@toolchain//:bin/ptxas"],
)
