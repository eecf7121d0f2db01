"""Writes an archive that runs the device suite on a machine that has no toolchain and no network."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tools.python.hatch_build import Prefix

from . import instruction_probes, tensor_core_probes

NAME = "tilecheck-device-suite"
TILECHECK = Path("tools/tilecheck")
SUITES = Path("conformance/suites")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def compile_case(folder: Path) -> None:
    """Adds our PTX, and the types that the runner needs to launch a kernel by itself."""
    (folder / "program.ptx").write_text(output_of(TILECHECK, "opt", folder / "program.mlir", "--emit", "ptx"))
    types = json.loads(output_of(TILECHECK, "run", folder, "--json"))["arguments"]
    (folder / "case.json").write_text(json.dumps(json.loads((folder / "case.json").read_text()) | {"types": types}))


def add_case(source: Path, folder: Path) -> None:
    left_out = shutil.ignore_patterns("*.ttgir", "*.expected.npy")
    shutil.copytree(source, folder, ignore=left_out, copy_function=shutil.copyfile)
    compile_case(folder)


def describe_origin() -> dict[str, object]:
    """Under `bazel run`, which names the checkout."""
    git = ["git", "-C", os.environ.get("BUILD_WORKSPACE_DIRECTORY", ".")]
    revision, changes = (
        subprocess.run([*git, *words], capture_output=True, text=True, check=False).stdout.strip()
        for words in (["rev-parse", "HEAD"], ["status", "--porcelain"])
    )
    llvm = json.loads(output_of(TILECHECK, "--version", "--json"))["llvm"]
    return {"revision": revision or "unknown", "is_dirty": bool(changes), "llvm": llvm}


def add_runner(root: Path) -> None:
    Path(shutil.copyfile("tools/bundle/run.sh", root / "run")).chmod(0o755)
    (root / "runner").mkdir()
    for module in Path("tools/bundle/runner").glob("*.py"):
        shutil.copyfile(module, root / "runner" / module.name)
    shutil.copyfile("tools/benchmarks/formulas.py", root / "formulas.py")
    (root / "origin.json").write_text(json.dumps(describe_origin()))


def fill(root: Path) -> None:
    """Reads the runfiles of its Bazel target, which are the working folder."""
    prefix = Prefix(root, Path(sys.executable).resolve().parents[1])
    prefix.add_binary(TILECHECK, "bin")
    prefix.add_binary(Path("tools/bundle/device_suite"), "bin")
    add_runner(root)
    for suite in ("triton", "tensor"):
        for case in (SUITES / suite).glob("*/case.json"):
            name = f"{suite}/{case.parent.name}"
            if not json.loads(case.read_text()).get("interpreter_only"):
                add_case(case.parent, root / "cases" / name)
                prefix.add_file(Path(f"golden/{name}.golden"), f"golden/{suite}")
    for case in Path("conformance/full_size").glob("*/case.json"):
        add_case(case.parent, root / "timed" / case.parent.name)
    instruction_probes.write_all(root / "probes/instructions")
    tensor_core_probes.write_all(root / "probes/tensor_cores")
    for folder in (root / "probes/tensor_cores").iterdir():
        compile_case(folder)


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
