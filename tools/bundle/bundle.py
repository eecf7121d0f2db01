"""Writes an archive that runs the device suite on a machine that has only the NVIDIA driver."""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tools.python.hatch_build import Prefix

NAME = "tilecheck-device-suite"
TILECHECK = Path("tools/tilecheck")
SUITES = Path("conformance/suites")
INTERPRETER_ONLY = {"triton/inline_asm"}


def add_program(source: Path, folder: Path) -> None:
    shutil.copytree(
        source, folder, ignore=shutil.ignore_patterns("*.ttgir", "*.expected.npy"), copy_function=shutil.copyfile
    )
    with (folder / "program.ptx").open("w") as ptx:
        subprocess.run([TILECHECK, "opt", source / "program.mlir", "--emit", "ptx"], stdout=ptx, check=True)


def fill(root: Path) -> None:
    """Reads the runfiles of its Bazel target, which are the working folder."""
    prefix = Prefix(root, Path(sys.executable).resolve().parents[1])
    prefix.add_binary(TILECHECK, "bin")
    prefix.add_binary(Path("tools/bundle/device_suite"), "bin")
    Path(shutil.copyfile("tools/bundle/run.sh", root / "run")).chmod(0o755)
    for suite in ("triton", "tensor"):
        for case in (SUITES / suite).glob("*/case.json"):
            name = f"{suite}/{case.parent.name}"
            if name not in INTERPRETER_ONLY:
                add_program(case.parent, root / "cases" / name)
                prefix.add_file(Path(f"golden/{name}.golden"), f"golden/{suite}")
    for launch in Path("conformance/full_size").glob("*/case.json"):
        add_program(launch.parent, root / "timed" / launch.parent.name)


def write(archive: Path) -> None:
    with tempfile.TemporaryDirectory(dir=archive.parent) as scratch:
        fill(Path(scratch, NAME))
        with tarfile.open(Path(scratch, "archive"), "w:gz", compresslevel=6) as tar:
            tar.add(Path(scratch, NAME), NAME)
        Path(scratch, "archive").replace(archive)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", nargs="?", default=f"{NAME}.tar.gz")
    archive = Path(os.environ.get("BUILD_WORKING_DIRECTORY", "."), parser.parse_args().archive)
    if not archive.parent.is_dir():
        parser.error(f"there is no folder {archive.parent}")
    write(archive)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
