# bazel/ is a workspace of its own. .bazelrc keeps it from being a package of this one.
filegroup(
    name = "examples",
    srcs = glob(
        ["*/**"],
        exclude = ["bazel/bazel-*/**"],
    ),
    visibility = ["//:__subpackages__"],
)

exports_files(["bazel/multiply_to_shift.c"])
