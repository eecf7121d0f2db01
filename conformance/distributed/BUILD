load("//tools/build:pytest.bzl", "pytest_test")

exports_files(["cases.py"])

filegroup(
    name = "cases",
    srcs = glob(["*/*"]),
    visibility = ["//:__subpackages__"],
)

pytest_test(
    name = "suite_test",
    srcs = ["suite_test.py"],
    data = [
        "cases.py",
        ":cases",
        "//golden:distributed",
    ],
    shard_count = 2,
)

pytest_test(
    name = "launch_test",
    srcs = ["launch_test.py"],
)
