"""Builds against the header and the library with a plain compiler command, as an outside project would."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tools.api.tests.prefix import install
from tools.build.console_blocks import check_page

HEADER = Path("tools/api/tilecheck.h").absolute()
LIBRARY = Path("tools/api/libtilecheck.so").absolute()
PLUGIN = Path("examples/bazel/multiply_to_shift.c").read_text()


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def compile_alone(tmp_path):
    shutil.copy(HEADER, tmp_path)

    def compile_alone(text, *flags):
        (tmp_path / "source.c").write_text(text)
        strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{tmp_path}"]
        subprocess.run(["clang", *strict, *flags, tmp_path / "source.c", "-o", tmp_path / "built"], check=True)
        return tmp_path / "built"

    return compile_alone


def test_library_exports_the_header_and_nothing_else():
    declared = set(re.findall(r"\b(tc_\w+)\(", HEADER.read_text()))
    symbols = run("llvm-nm", "--dynamic", "--defined-only", "--just-symbol-name", LIBRARY).stdout
    assert set(symbols.split()) == declared


@pytest.mark.parametrize("language", [["-std=c99"], ["-xc++", "-std=c++11"]])
def test_embedding_example(compile_alone, language):
    linking = [f"-L{LIBRARY.parent}", "-ltilecheck", f"-Wl,-rpath,{LIBRARY.parent}"]
    done = run(compile_alone(Path("examples/c/embed.c").read_text(), *language, *linking))
    assert done.returncode == 0
    assert done.stdout.startswith("4 1 -6\ndiffers: result0[1] is 0.25, was 1")


@pytest.mark.parametrize("page", ["reference/c-api.md", "guides/writing-a-pass.md"])
def test_manual(page, tmp_path):
    programs = install(tmp_path / "prefix")
    (programs / "cc").symlink_to(shutil.which("clang"))
    check_page(Path("docs", page), tmp_path, {"PATH": f"{programs}:{os.environ['PATH']}"})


def opt_with(plugin):
    return run("tilecheck", "opt", "examples/bazel/tests/scale.mlir", "--plugin", plugin, "--passes=multiply-to-shift")


def test_plugin_with_hidden_symbols(compile_alone):
    assert "arith.shli" in opt_with(compile_alone(PLUGIN, "-shared", "-fPIC", "-fvisibility=hidden")).stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("= TC_ABI_VERSION", "= TC_ABI_VERSION + 1", "the plug-in has ABI version 2"),
        (".abi_version = TC_ABI_VERSION,", "", "the plug-in has ABI version 0"),
        ("TcPlugin tc_plugin", "TcPlugin other", "it does not define tc_plugin"),
        ('"multiply-to-shift"', '"two words"', "needs a .run, and a .name"),
        ('"multiply-to-shift"', '"default"', "the name 'default' is taken"),
    ],
)
def test_unfit_plugin(compile_alone, old, new, message):
    done = opt_with(compile_alone(PLUGIN.replace(old, new), "-shared", "-fPIC"))
    assert done.returncode == 2
    assert message in done.stderr
