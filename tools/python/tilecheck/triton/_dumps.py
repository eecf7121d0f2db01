"""Collects Triton's pass log as it compiles. The log becomes part of the compiled kernel's metadata."""

import contextlib
import functools
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from typing import IO, Any
from unittest import mock

import triton

from tilecheck import _process
from tilecheck._result import refusal

_STAGES_WITH_PASSES = ("ttir", "ttgir", "llir")
_STANDARD_ERROR = 2


@contextlib.contextmanager
def _dumping_to(file: IO[str]) -> Iterator[None]:
    """Triton's C++ code writes the dumps straight to the file descriptor."""
    sys.stderr.flush()
    saved = os.dup(_STANDARD_ERROR)
    try:
        os.dup2(file.fileno(), _STANDARD_ERROR)
        with mock.patch.dict(os.environ, MLIR_ENABLE_DUMP="1"):
            os.environ.pop("MLIR_DUMP_PATH", None)
            yield
    finally:
        os.dup2(saved, _STANDARD_ERROR)
        os.close(saved)
        file.seek(0)


def _run_stage(stage: Callable[..., Any], module: Any, metadata: dict[str, Any]) -> Any:
    if "tilecheck_source" not in metadata:
        metadata.update(tilecheck_source=str(module), tilecheck_log="")
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        try:
            with _dumping_to(log):
                lowered = stage(module, metadata)
        except Exception:
            sys.stderr.writelines(line for line in log if "error: " in line)
            raise
        metadata["tilecheck_log"] += log.read()
    return lowered


@contextlib.contextmanager
def recording() -> Iterator[None]:
    """Every kernel is compiled afresh meanwhile, with a cache folder of its own."""
    knobs = getattr(triton, "knobs", None)
    if knobs is None or not hasattr(knobs.runtime, "add_stages_inspection_hook"):
        raise refusal(f"tilecheck.triton needs Triton 3.6, not {triton.__version__}")
    outer_hook = knobs.runtime.add_stages_inspection_hook

    def wrap_stages(backend: object, stages: dict[str, Callable[..., Any]], *rest: object) -> None:
        if outer_hook:
            outer_hook(backend, stages, *rest)
        for name in _STAGES_WITH_PASSES:
            if name in stages and getattr(stages[name], "func", None) is not _run_stage:
                stages[name] = functools.partial(_run_stage, stages[name])

    with knobs.runtime.scope(), knobs.compilation.scope(), knobs.cache.scope(), _process.scratch_folder() as cache:
        knobs.runtime.add_stages_inspection_hook = wrap_stages
        knobs.runtime.interpret = False
        knobs.compilation.always_compile = True
        knobs.cache.dir = str(cache)
        yield
