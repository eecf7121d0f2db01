"""Runs the tilecheck program. In a child process, Ctrl-C stops it at once and a crash spares the caller."""

import contextlib
import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tilecheck._result import refusal

# MLIR text, or the path of a file or a case folder.
Program = str | os.PathLike[str]


@functools.cache
def executable() -> Path:
    for prefix in Path(__file__).resolve().parents:
        if (prefix / "libexec/tilecheck").is_dir() and (prefix / "bin/tilecheck").is_file():
            return prefix / "bin/tilecheck"
    # The package is being used from the source tree.
    if found := shutil.which("tilecheck"):
        return Path(found)
    raise refusal("the tilecheck program was not found; if pip's --target folder had a bin already, add --upgrade")


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="tilecheck-") as folder:
        yield Path(folder)


def path_word(path: Program) -> str:
    """Spells a path so that it cannot be taken for a flag, or for standard input."""
    word = os.fspath(path)
    return f"./{word}" if word.startswith("-") else word


def program_path(program: Program, text_file: Path) -> str:
    """A program that is given as text is written to `text_file`."""
    if isinstance(program, str) and ("{" in program or "\n" in program):
        text_file.write_text(program, encoding="utf-8")
        return str(text_file)
    return path_word(program)


def flags(**options: object) -> list[str]:
    """`step_limit=5` is `--step-limit=5`, True is a bare flag, and None and False are left out."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif isinstance(value, list | tuple):
            words.append(f"{flag}={','.join(map(str, value))}")
        elif value is not None and value is not False:
            words.append(f"{flag}={value}")
    return words


def without_folder(text: str, folder: Path) -> str:
    return text.replace(f"{folder}/", "")


def call(words: list[str], scratch: Path | None = None) -> subprocess.CompletedProcess[str]:
    """Files in `scratch` will soon be gone, so the output names them without it."""
    with subprocess.Popen(
        [executable(), *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as child:
        try:
            output, errors = child.communicate()
        except BaseException:
            # The group holds what the program started in turn: compiled code, ranks, another compiler.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
            raise
    if child.returncode not in range(4):
        raise refusal(f"tilecheck {words[0]} ended with status {child.returncode}\n{errors}".rstrip())
    if scratch:
        output, errors = without_folder(output, scratch), without_folder(errors, scratch)
    return subprocess.CompletedProcess(words, child.returncode, output, errors)


def report(words: list[str], scratch: Path | None = None, *, quiet: bool = False) -> dict[str, Any]:
    """Gives a command's JSON report. What the checked program prints goes to standard error, unless `quiet`."""
    ended = call([*words, "--json"], scratch)
    fields: dict[str, Any] = json.loads(ended.stdout)
    if not quiet and fields.get("verdict") != "error":
        sys.stderr.write(ended.stderr)
    return fields
