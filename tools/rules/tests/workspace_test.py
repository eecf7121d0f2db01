"""Builds examples/bazel as a user would, against an installed tilecheck, with and without bzlmod."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

TOOLCHAIN = Path(os.environ["TILECHECK_TOOLCHAIN"])
[INSTALL_BASE] = (TOOLCHAIN / "share/bazel/install").glob("*/")

# What Bazel itself would download, cut down to what it reads of each. The example needs none of it.
STAND_INS = {
    "rules_cc": {
        "cc/BUILD": "",
        "cc/defs.bzl": "cc_library = native.cc_library\ncc_toolchain = native.cc_toolchain\n"
        "cc_toolchain_suite = native.cc_toolchain_suite\n",
    },
    "bazel_skylib": {"bzl_library.bzl": "def bzl_library(**kwargs): pass\n"},
    "rules_python": {
        "python/BUILD": "",
        "python/defs.bzl": "py_binary = native.py_binary\npy_test = native.py_test\n",
    },
}
HOST_PLATFORM = 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")\n'

WRONG_TESTS = """
tilecheck_compiler_test(
    name = "wrong_test",
    cases = glob(["tests/*.mlir"]),
    compiler = ":my-opt",
    flags = ["--commute=arith.subi"],
    fuzz_count = 0,
)

tilecheck_compiler_test(name = "crash_test", cases = ["tests/scale.mlir"], compiler = ":my-opt", fuzz_count = 0)

[
    tilecheck_pass_test(name = name, allow_unchecked = allows, cases = ["odd.mlir"], fuzz_count = 0, passes = "cse")
    for name, allows in [("strict_test", False), ("lenient_test", True)]
]
"""


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def stand_in_flags(folder):
    modules = re.findall(r'bazel_dep\(name = "(\w+)"', (INSTALL_BASE / "embedded_tools/MODULE.bazel").read_text())
    for name in {*modules, *STAND_INS}:
        write_files(folder / name, {"BUILD": "", "MODULE.bazel": f'module(name = "{name}")', **STAND_INS.get(name, {})})
    shutil.copytree(INSTALL_BASE / "platforms", folder / "platforms", dirs_exist_ok=True)
    write_files(folder / "platforms", {"MODULE.bazel": 'module(name = "platforms")\n' + HOST_PLATFORM})
    return {
        "workspace": ["--noenable_bzlmod", *(f"--override_repository={name}={folder / name}" for name in STAND_INS)],
        "bzlmod": [
            "--enable_bzlmod",
            "--noenable_workspace",
            "--lockfile_mode=off",
            f"--registry=file://{folder}",
            *(f"--override_module={name}={folder / name}" for name in modules),
        ],
    }


class Workspace:
    def __init__(self, root):
        self.folder = root / "workspace"
        shutil.copytree("examples/bazel", self.folder, copy_function=shutil.copyfile)
        shutil.copyfile("tools/rules/tilecheck.bzl", self.folder / "tilecheck.bzl")
        with open(self.folder / "BUILD", "a") as build:
            build.write(WRONG_TESTS)
        (self.folder / "odd.mlir").write_text('func.func @f() {\n  "my.op"() : () -> ()\n  return\n}\n')

        prefix = root / "prefix"
        write_files(prefix, {"include/tilecheck.h": Path("tools/api/tilecheck.h").read_text()})
        (prefix / "bin").mkdir()
        shutil.copy(shutil.which("tilecheck"), prefix / "bin")

        self.flags = stand_in_flags(root / "stand-ins")
        self.startup = [f"--output_user_root={root / 'bazel'}", f"--install_base={INSTALL_BASE}", "--nohome_rc"]
        self.startup += ["--nosystem_rc", "--max_idle_secs=60", "--host_jvm_args=-XX:TieredStopAtLevel=1"]
        self.environment = {
            "PATH": f"{prefix / 'bin'}:/usr/bin:/bin",
            "HOME": str(root),
            "USER": "tester",
            "JAVA_HOME": str(TOOLCHAIN / "lib/jvm"),
            "CC": str(TOOLCHAIN / "bin/clang"),
        }

    def bazel(self, *words):
        command = [TOOLCHAIN / "bin/bazel-real", *self.startup, *words]
        done = subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, text=True)
        return done.stdout + done.stderr

    def log(self, test):
        return (self.folder / "bazel-testlogs" / test / "test.log").read_text()


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("root"))
    yield workspace
    workspace.bazel("shutdown")


@pytest.mark.parametrize("mode", ["workspace", "bzlmod"])
def test_example(workspace, mode):
    printed = workspace.bazel("test", "//...", "--experimental_repository_disable_download", *workspace.flags[mode])
    assert dict(re.findall(r"^//:(\w+) .*(PASSED|FAILED)", printed, re.MULTILINE)) == {
        "my_opt_test": "PASSED",
        "multiply_to_shift_test": "PASSED",
        "lenient_test": "PASSED",
        "strict_test": "FAILED",
        "crash_test": "FAILED",
        "wrong_test": "FAILED",
    }, printed
    assert "2 passed, 0 failed" in workspace.log("my_opt_test/shard_1_of_2")
    assert "1 passed, 0 failed" in workspace.log("my_opt_test/shard_2_of_2")
    assert "2 passed, 0 failed" in workspace.log("multiply_to_shift_test")
    assert "@distance (line 6): differs" in workspace.log("wrong_test")
    assert "usage: my-opt" in workspace.log("crash_test")
    assert "0 passed, 0 failed, 1 unchecked" in workspace.log("lenient_test")
