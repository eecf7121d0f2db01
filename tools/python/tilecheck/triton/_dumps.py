"""Collects the IR that Triton dumps before each pass.

Standard error is unbuffered in Triton's C++, which makes a million writes for one matmul. MLIR_DUMP_PATH is buffered,
but the file is opened once in a process, and never flushed.
"""

import atexit
import contextlib
import functools
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from triton._C.libtriton import ir

_STANDARD_ERROR = 2
_HEADER = b"// -----// IR Dump"
_PADDING_MARK = "tilecheck.padding"
_PADDING_BYTES = 1 << 17  # More than the stream's buffer holds.
# Stages change the environment and share the file.
_ONE_AT_A_TIME = threading.RLock()


@contextlib.contextmanager
def _showing_only_errors() -> Iterator[None]:
    """Some passes write dumps of their own steps straight to the file descriptor."""
    sys.stderr.flush()
    saved = os.dup(_STANDARD_ERROR)
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as written:
        try:
            os.dup2(written.fileno(), _STANDARD_ERROR)
            yield
        finally:
            os.dup2(saved, _STANDARD_ERROR)
            os.close(saved)
            written.seek(0)
            sys.stderr.writelines(line for line in written if "error: " in line)


class _DumpFile:
    def __init__(self) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="tilecheck-"))
        atexit.register(shutil.rmtree, self._folder, ignore_errors=True)
        self.path = self._folder / "dumps"
        self.path.touch()
        self._padding = self._folder / "padding.mlir"
        self._padding.write_text(f'module attributes {{{_PADDING_MARK} = "{" " * _PADDING_BYTES}"}} {{}}')
        self._read_up_to = 0

    def _flush(self) -> None:
        """Dumps a large module, which pushes the earlier dumps out of the buffer."""
        from triton._C.libtriton import passes

        context = ir.context()
        ir.load_dialects(context)
        module = ir.parse_mlir_module(str(self._padding), context)
        manager = ir.pass_manager(context)
        manager.enable_debug()
        passes.common.add_cse(manager)
        manager.run(module, "padding")

    def take(self) -> bytes:
        """What was dumped since the last call."""
        self._flush()
        with self.path.open("r+b") as file:
            file.seek(self._read_up_to)
            dumps = file.read()
            self._read_up_to = file.tell()
            # Triton goes on writing at its own offset, so this only frees the disk.
            file.truncate(0)
        return dumps[max(dumps.find(_HEADER), 0) : max(dumps.rfind(_HEADER), 0)]


_dump_file = functools.cache(_DumpFile)


def run_dumping(stage: Callable[[], Any]) -> tuple[Any, bytes]:
    """Gives what the stage returns, and the dumps of its passes."""
    with _ONE_AT_A_TIME:
        file = _dump_file()
        with mock.patch.dict(os.environ, MLIR_ENABLE_DUMP="1", MLIR_DUMP_PATH=str(file.path)), _showing_only_errors():
            try:
                lowered = stage()
            finally:
                dumps = file.take()
    return lowered, dumps
