load("//tools/build:pytest.bzl", "pytest_test")

pytest_test(
    name = "native_test",
    srcs = ["native_test.py"],
    data = [
        "driver.py",
        "native.py",
    ],
)
