load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "cases_test",
    srcs = ["cases_test.py"],
    data = glob(["*/*"]),
)

filegroup(
    name = "programs",
    srcs = glob(["*/*"]),
    visibility = ["//:__subpackages__"],
)
