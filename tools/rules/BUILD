exports_files(glob([
    "*.py",
    "*.sh",
]) + ["tilecheck.bzl"])
