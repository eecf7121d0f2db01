"""Builds examples/bazel as a user would, against an installed tilecheck, with and without bzlmod."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tools.api.tests.prefix import install
from tools.build.console_blocks import check_page, copy_workspace

TOOLCHAIN = Path(os.environ["TILECHECK_TOOLCHAIN"])
[INSTALL_BASE] = (TOOLCHAIN / "share/bazel/install").glob("*/")

# What Bazel itself would download, cut down to what it reads of each. The example needs none of it.
STAND_INS = {
    "rules_cc": {
        "cc/BUILD": "",
        "cc/defs.bzl": "cc_binary = native.cc_binary\ncc_library = native.cc_library\n"
        "cc_toolchain = native.cc_toolchain\ncc_toolchain_suite = native.cc_toolchain_suite\n",
    },
    "bazel_skylib": {"bzl_library.bzl": "def bzl_library(**kwargs): pass\n"},
    "rules_python": {
        "python/BUILD": "",
        "python/defs.bzl": "py_binary = native.py_binary\npy_test = native.py_test\n",
    },
}
HOST_PLATFORM = 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")\n'

MORE_TESTS = """
tilecheck_pass_test(name = "suite_test", fuzz_count = 0, passes = "cse")
tilecheck_compiler_test(
    name = "wrong_test",
    cases = glob(["tests/*.mlir"]),
    compiler = ":my-opt",
    flags = ["--commute=arith.subi"],
    fuzz_count = 0,
)

tilecheck_compiler_test(name = "crash_test", cases = ["tests/scale.mlir"], compiler = ":my-opt", fuzz_count = 0)

[
    tilecheck_pass_test(
        name = name, allow_unchecked = allows, cases = ["odd.mlir"] + more, fuzz_count = 0, passes = "cse",
        shard_count = shards,
    )
    for name, allows, more, shards in [
        ("strict_test", False, ["tests/scale.mlir"], 1),
        ("lenient_test", True, ["tests/scale.mlir"], 1),
        ("sharded_test", True, ["tests/scale.mlir"], 2),
        ("idle_test", True, [], 1),
        ("idle_sharded_test", True, [], 2),
    ]
]
"""


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def stand_in_flags(folder):
    """Give the flags for a build from WORKSPACE, and those for one from MODULE.bazel."""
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


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("root")


@pytest.fixture(scope="module")
def environment(root):
    """Has tilecheck on the PATH, and a bazel that stays off the network and within the root."""
    programs = install(root / "prefix")
    settings = ["common --experimental_repository_disable_download"]
    for mode, flags in stand_in_flags(root / "stand-ins").items():
        settings += [f"common:{mode} {flag}" for flag in flags]
    write_files(root, {".bazelrc": "\n".join(settings)})
    bazel = [TOOLCHAIN / "bin/bazel-real", f"--output_user_root={root / 'bazel'}", f"--install_base={INSTALL_BASE}"]
    bazel += ["--nosystem_rc", "--max_idle_secs=60", "--host_jvm_args=-XX:TieredStopAtLevel=1"]
    write_files(programs, {"bazel": f'#!/bin/sh\nexec {shlex.join(map(str, bazel))} "$@"\n'})
    (programs / "bazel").chmod(0o755)
    copy_workspace(Path("examples"), root / "examples")
    environment = {"PATH": f"{programs}:/usr/bin:/bin", "HOME": str(root), "USER": "tester"}
    environment |= {"JAVA_HOME": str(TOOLCHAIN / "lib/jvm"), "CC": str(TOOLCHAIN / "bin/clang")}
    yield environment
    subprocess.run(["bazel", "shutdown"], cwd=root / "examples/bazel", env=environment, check=True)


def log_of(root, test):
    return (root / "examples/bazel/bazel-testlogs" / test / "test.log").read_text()


def test_the_manuals_example_with_a_workspace_file(root, environment):
    write_files(root, {"examples/bazel/.bazelrc": "common --config=workspace"})
    check_page(Path("docs/bazel.md"), root, environment)
    assert "2 passed, 0 failed" in log_of(root, "my_opt_test/shard_1_of_2")
    assert "1 passed, 0 failed" in log_of(root, "my_opt_test/shard_2_of_2")
    assert "2 passed, 0 failed" in log_of(root, "multiply_to_shift_test")


def test_findings_and_attributes_with_bzlmod(root, environment):
    folder = root / "examples/bazel"
    for suite in ["suites/tensor", "suites/triton", "distributed"]:
        shutil.copytree("examples/softmax", root / "clone/conformance" / suite / "softmax")
    module = (folder / "MODULE.bazel").read_text()
    files = {
        ".bazelrc": "common --config=bzlmod",
        "tilecheck.bzl": Path("tools/rules/tilecheck.bzl").read_text(),
        "MODULE.bazel": module.replace(
            '"tilecheck")', f'"tilecheck", prefix = "../../prefix", checkout = "{root}/clone")'
        ),
        "BUILD": (folder / "BUILD").read_text() + MORE_TESTS,
        "odd.mlir": 'func.func @f() {\n  "my.op"() : () -> ()\n  return\n}\n',
    }
    write_files(folder, files)
    command = ["bazel", "test", "//..."]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert dict(re.findall(r"^//:(\w+) .*(PASSED|FAILED)", done.stdout, re.MULTILINE)) == {
        "my_opt_test": "PASSED",
        "multiply_to_shift_test": "PASSED",
        "suite_test": "PASSED",
        "lenient_test": "PASSED",
        "sharded_test": "PASSED",
        "idle_test": "FAILED",
        "idle_sharded_test": "FAILED",
        "strict_test": "FAILED",
        "crash_test": "FAILED",
        "wrong_test": "FAILED",
    }, done.stderr
    assert "3 passed, 0 failed" in log_of(root, "suite_test")
    assert "@distance (line 6): differs" in log_of(root, "wrong_test")
    assert "usage: my-opt" in log_of(root, "crash_test")
    assert "1 passed, 0 failed, 1 unchecked" in log_of(root, "lenient_test")
    assert "nothing at all was checked" in log_of(root, "idle_test")
