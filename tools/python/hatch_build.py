"""Puts the program and the library into the wheel, with the toolchain's shared libraries that they need.

Bazel builds them, unless TILECHECK_BAZEL_BIN names a bazel-bin folder that holds them already.
"""

import json
import os
import platform
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Not under lib, which `pip install --target` leaves out.
PRIVATE = "libexec/tilecheck"
# From bazel-bin, and from the source tree, to places under the environment's prefix.
BUILT = {
    "tools/tilecheck": "bin",
    "tools/api/libtilecheck.so": "lib",
    "compiler/codegen/libtilecheck_llvm.so": PRIVATE,
}
COPIED = {"tools/api/tilecheck.h": "include", "tools/rules/tilecheck.bzl": "share/tilecheck"}
# The libraries that travel with the wheel: each one's conda package, and a header that opens with its notice.
BUNDLED = {
    "libjansson": ("jansson", "jansson.h"),
    "libsleef": ("sleef", "sleef.h"),
    "libxxhash": ("xxhash", "xxhash.h"),
    "libz": ("libzlib", "zlib.h"),
}
# The C library is the system's.
NOT_BUNDLED = {"ld-linux-x86-64", "libc", "libdl", "libm", "libpthread", "librt"}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def build_with_bazel(root: Path, scratch: Path) -> Path:
    """An output folder of its own spares any server of this checkout, and --batch starts none."""
    targets = ["//{}:{}".format(*path.rsplit("/", 1)) for path in BUILT]
    bazel = [str(root / "tools/bazel"), "--batch", f"--output_base={scratch / 'output'}"]
    subprocess.run([*bazel, "build", f"--symlink_prefix={scratch}/bazel-", *targets], cwd=root, check=True)
    return scratch / "bazel-bin"


class Prefix:
    """The files that pip installs beside the package, such as bin/tilecheck."""

    def __init__(self, folder: Path, toolchain: Path) -> None:
        self.folder = folder
        self.toolchain = toolchain
        self.glibc = (2, 17)

    def add_file(self, source: Path, place: str) -> Path:
        (self.folder / place).mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(source, self.folder / place / source.name))

    def add_binary(self, source: Path, place: str) -> None:
        copy = self.add_file(source, place)
        copy.chmod(0o755)
        patchelf = self.toolchain / "bin/patchelf"
        # In a conda environment, LLVM lies in the second folder.
        run_path = "$ORIGIN" if place == PRIVATE else f"$ORIGIN/../{PRIVATE}:$ORIGIN/../lib"
        output_of(patchelf, "--force-rpath", "--set-rpath", run_path, copy)
        versions = re.findall(rb"GLIBC_(\d+)\.(\d+)", copy.read_bytes())
        self.glibc = max([self.glibc, *((int(major), int(minor)) for major, minor in versions)])
        for needed in output_of(patchelf, "--print-needed", copy).split():
            self._add_library(needed)

    def _add_library(self, file_name: str) -> None:
        name = file_name.partition(".so")[0]
        if name in NOT_BUNDLED or (self.folder / PRIVATE / file_name).exists():
            return
        if name not in BUNDLED:
            raise RuntimeError(f"{file_name} is needed; add it to BUNDLED in {__file__}")
        self.add_binary(self.toolchain / "lib" / file_name, PRIVATE)
        self._add_notices(*BUNDLED[name])

    def _add_notices(self, package: str, header: str) -> None:
        [record] = self.toolchain.glob(f"conda-meta/{package}-[0-9]*.json")
        unpacked = json.loads(record.read_text()).get("extracted_package_dir") or self.toolchain
        notices = [path for path in Path(unpacked, "info/licenses").rglob("*") if path.is_file()]
        # Once conda's package cache has been cleaned, the header has the only notice that is left.
        for notice in notices or [self.toolchain / "include" / header]:
            self.add_file(notice, f"share/tilecheck/licenses/{package}")


class NativeFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
            raise RuntimeError("tilecheck builds on x86-64 Linux only")
        root = Path(self.root)
        self._scratch = tempfile.TemporaryDirectory(prefix="tilecheck-wheel-")
        scratch = Path(self._scratch.name)
        toolchain = os.environ.get("TILECHECK_TOOLCHAIN") or output_of(
            root / "tools/install_environment", root / "environment.yml"
        )
        built = Path(os.environ.get("TILECHECK_BAZEL_BIN") or build_with_bazel(root, scratch))

        prefix = Prefix(scratch / "prefix", Path(toolchain))
        for path, place in BUILT.items():
            prefix.add_binary(built / path, place)
        for path, place in COPIED.items():
            prefix.add_file(root / path, place)
        files = (path for path in prefix.folder.rglob("*") if path.is_file())
        build_data["shared_data"] = {str(path): str(path.relative_to(prefix.folder)) for path in files}
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-manylinux_{}_{}_x86_64".format(*prefix.glibc)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
