exports_files(["tilecheck.bzl"])
