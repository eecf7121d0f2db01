filegroup(
    name = "whole_models",
    srcs = glob(["*/*"]) + ["cases.py"],
    visibility = ["//:__subpackages__"],
)
