load("//tools/rules:lit.bzl", "lit_tests")
load("//tools/rules:pytest.bzl", "pytest_test")

lit_tests(
    name = "lit_test",
    srcs = glob(["*.mlir"]),
)

pytest_test(
    name = "arithmetic_test",
    srcs = ["arithmetic_test.py"],
)

pytest_test(
    name = "random_tiles_test",
    srcs = ["random_tiles_test.py"],
)

pytest_test(
    name = "threads_test",
    srcs = ["threads_test.py"],
)
