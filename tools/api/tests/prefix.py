"""Lays out the files of an installed tilecheck, for the tests that build against one."""

import shutil


def install(prefix):
    files = {
        "bin": shutil.which("tilecheck"),
        "include": "tools/api/tilecheck.h",
        "lib": "tools/api/libtilecheck.so",
        "share/tilecheck": "tools/rules/tilecheck.bzl",
    }
    for folder, file in files.items():
        (prefix / folder).mkdir(parents=True)
        shutil.copy(file, prefix / folder)
    return prefix / "bin"
