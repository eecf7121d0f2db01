package(default_visibility = ["//tools/python/tests:__pkg__"])

filegroup(
    name = "package",
    srcs = glob(["tilecheck/**/*.py"]) + ["tilecheck/py.typed"],
)

# All that goes into a wheel.
filegroup(
    name = "wheel_inputs",
    srcs = [
        "hatch_build.py",
        ":package",
        "//:README.md",
        "//:pyproject.toml",
        "//compiler/codegen:libtilecheck_llvm.so",
        "//tools:tilecheck",
        "//tools/api:libtilecheck.so",
        "//tools/api:tilecheck.h",
        "//tools/rules:tilecheck.bzl",
    ],
)

# The bundle of the device suite gathers its libraries as the wheel does.
exports_files(
    ["hatch_build.py"],
    visibility = ["//tools/bundle:__pkg__"],
)
