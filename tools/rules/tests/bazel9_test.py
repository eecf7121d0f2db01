"""Builds examples/bazel with Bazel 9, which has no rules for C of its own."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from tools.api.tests.prefix import install
from tools.build.console_blocks import copy_workspace

BAZEL9 = Path(Path("external/bazel9_environment/prefix").read_text().strip())
[INSTALL_BASE] = (BAZEL9 / "share/bazel/install").glob("*/")
CLANG = f"{os.environ['TILECHECK_TOOLCHAIN']}/bin/clang"

# Tests have no network, so this much of rules_cc stands in for it: a toolchain, and a cc_binary for my-opt.
RULES_CC = f"""
def _toolchain_impl(ctx):
    cc = struct(compiler_executable = "{CLANG}", all_files = depset(), sysroot = None)
    return [platform_common.ToolchainInfo(cc = cc)]

clang = rule(_toolchain_impl)

def _binary_impl(ctx):
    program = ctx.actions.declare_file(ctx.label.name)
    arguments = [file.path for file in ctx.files.srcs] + ["-o", program.path]
    ctx.actions.run(executable = "{CLANG}", arguments = arguments, inputs = ctx.files.srcs, outputs = [program])
    return [DefaultInfo(executable = program)]

cc_binary = rule(_binary_impl, attrs = dict(srcs = attr.label_list(allow_files = True)), executable = True)
"""
TOOLCHAIN = """
load(":defs.bzl", "clang")
clang(name = "clang")
toolchain(name = "toolchain", toolchain = ":clang", toolchain_type = "@bazel_tools//tools/cpp:toolchain_type")
"""
STAND_INS = {
    "rules_cc/MODULE.bazel": 'module(name = "rules_cc")\nregister_toolchains("//cc:toolchain")',
    "rules_cc/cc/BUILD": TOOLCHAIN,
    "rules_cc/cc/defs.bzl": RULES_CC,
    "rules_cc/cc/cc_library.bzl": "def cc_library(name, **kwargs): native.filegroup(name = name)",
    "rules_shell/shell/BUILD": "",
    "rules_shell/shell/sh_binary.bzl": "def sh_binary(name, **kwargs): native.filegroup(name = name)",
    "platforms/MODULE.bazel": 'module(name = "platforms")\n'
    'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")',
}


def stand_in_flags(folder):
    declarations = (INSTALL_BASE / "embedded_tools/MODULE.bazel").read_text()
    modules = re.findall(r'bazel_dep\(name = "(\w+)"(?!.*repo_name = None)', declarations)
    shutil.copytree(INSTALL_BASE / "platforms", folder / "platforms")
    files = {f"{name}/MODULE.bazel": f'module(name = "{name}")' for name in modules} | STAND_INS
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return [f"--registry=file://{folder}", *(f"--override_module={name}={folder / name}" for name in modules)]


def test_the_example(tmp_path):
    programs = install(tmp_path / "prefix")
    copy_workspace(Path("examples/bazel"), tmp_path / "example")
    shutil.copyfile("tools/rules/tilecheck.bzl", tmp_path / "example/tilecheck.bzl")
    # Bazel locks a file beside its install base, and the sandbox lets a test write only in its own folders.
    install_base = tmp_path / INSTALL_BASE.name
    install_base.symlink_to(INSTALL_BASE)
    bazel = [BAZEL9 / "bin/bazel-real", "--batch", "--nosystem_rc", "--host_jvm_args=-XX:TieredStopAtLevel=1"]
    bazel += [f"--output_user_root={tmp_path / 'bazel'}", f"--install_base={install_base}"]
    flags = ["--repository_disable_download", "--lockfile_mode=off", *stand_in_flags(tmp_path / "stand-ins")]
    environment = {"PATH": f"{programs}:/usr/bin:/bin", "HOME": str(tmp_path), "USER": "tester"}
    environment["JAVA_HOME"] = str(BAZEL9 / "lib/jvm")
    command = [*bazel, "test", *flags, "//..."]
    done = subprocess.run(command, cwd=tmp_path / "example", env=environment, capture_output=True, text=True)
    assert "2 tests pass" in done.stdout, done.stdout + done.stderr
