import os
import re
import sys
import zipfile
from pathlib import Path

import pytest

from tools.build.console_blocks import check_page

TOOLCHAIN = os.environ["TILECHECK_TOOLCHAIN"]
SOFTMAX = Path("examples/softmax").absolute()


def test_no_file_names_the_toolchain(installed):
    with zipfile.ZipFile(installed.wheel) as wheel:
        assert [name for name in wheel.namelist() if TOOLCHAIN.encode() in wheel.read(name)] == []


@pytest.mark.parametrize("binary", ["bin/tilecheck", "lib/libtilecheck.so", "libexec/tilecheck/libtilecheck_llvm.so"])
def test_only_the_c_library_comes_from_the_system(installed, binary):
    libraries = dict(re.findall(r"(\S+) => (\S+)", installed.run("ldd", binary).stdout))
    outside = {name for name, path in libraries.items() if not path.startswith(str(installed.prefix))}
    assert "libsleef.so.3" in libraries
    assert outside <= {"libc.so.6", "libm.so.6", "librt.so.1", "libdl.so.2", "libpthread.so.0"}


def test_the_tag_names_the_newest_c_library_that_is_needed(installed):
    binaries = [installed.prefix / "bin/tilecheck", *installed.prefix.glob("lib*/**/lib*.so*")]
    needs = installed.run(f"{TOOLCHAIN}/bin/llvm-readelf", "--version-info", *binaries).stdout
    newest = max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", needs))
    assert installed.wheel.name.endswith(f"-py3-none-manylinux_2_{newest}_x86_64.whl")


def test_each_bundled_library_has_its_notice(installed):
    notices = list(installed.prefix.glob("share/tilecheck/licenses/*"))
    assert len(notices) == len(list(installed.prefix.glob("libexec/tilecheck/*.so.*"))) > 0
    for folder in notices:
        assert any(re.search("copyright|licen[cs]e", path.read_text(), re.IGNORECASE) for path in folder.iterdir())


def test_the_program_and_the_package_have_one_version(installed):
    version = installed.wheel.name.split("-")[1]
    assert installed.run("tilecheck", "--version").stdout.startswith(f"tilecheck {version}")


def test_the_package_runs_its_own_program_whatever_the_path(installed):
    script = f"import tilecheck; print(tilecheck.run('{SOFTMAX}'))"
    assert installed.run(installed.prefix / "bin/python", "-c", script, PATH="").stdout == "ok\n"


def test_the_cpu_target_needs_llvm_and_says_so(installed):
    command = ["tilecheck", "run", SOFTMAX, "--on", "cpu"]
    assert installed.run(*command, LD_LIBRARY_PATH=f"{TOOLCHAIN}/lib").returncode == 0
    if re.search(r"libLLVM(-|\.so\.)(1[89]|2\d)", installed.run("/sbin/ldconfig", "-p").stdout):
        pytest.skip("this system has LLVM")
    missing = installed.run(*command)
    assert missing.returncode == 3
    assert "install" in missing.stdout and "LLVM 18 or later" in missing.stdout


def test_it_works_from_a_target_folder(installed, tmp_path):
    pip = [sys.executable, "-m", "pip", "--no-cache-dir", "install", "--quiet", "--no-index", "--no-deps"]
    assert installed.run(*pip, "--target", tmp_path, installed.wheel).returncode == 0
    script = f"import tilecheck; print(tilecheck.__file__, tilecheck.run('{SOFTMAX}', on='cpu'))"
    variables = {"PATH": "", "PYTHONPATH": str(tmp_path), "TILECHECK_LLVM": f"{TOOLCHAIN}/lib/libLLVM.so.21.1"}
    assert installed.run(sys.executable, "-c", script, **variables).stdout == f"{tmp_path}/tilecheck/__init__.py ok\n"


def test_a_type_checker_sees_the_annotations(installed, tmp_path):
    (tmp_path / "user.py").write_text("import tilecheck\nwrong: int = tilecheck.opt('a.mlir')\n")
    mypy = [sys.executable, "-m", "mypy", "--python-executable", installed.prefix / "bin/python", "user.py"]
    assert 'expression has type "str", variable has type "int"' in installed.run(*mypy, cwd=tmp_path).stdout


def test_the_manual(installed, tmp_path):
    check_page(Path("docs/guides/python.md"), tmp_path, installed.variables)
