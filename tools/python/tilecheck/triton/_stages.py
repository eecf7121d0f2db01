"""Changes Triton's stages of compilation, so that a compiled kernel's metadata holds its source, pass log and PTX."""

import base64
import contextlib
import functools
import gzip
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import triton

from tilecheck._result import refusal
from tilecheck.triton import _dumps

Stage = Callable[[Any, dict[str, Any]], Any]
_STAGES_WITH_PASSES = ("ttir", "ttgir", "llir")
# Part of each key in Triton's cache. Change it with what the metadata holds.
_CACHE_FORMAT = "tilecheck-2"


class Compiler:
    """Stands between Triton and each of its back ends."""

    def __init__(self, keeps_log: bool) -> None:
        self.keeps_log = keeps_log
        self.seconds = 0.0  # In the stages.

    def _run(self, name: str, stage: Stage, module: Any, metadata: dict[str, Any]) -> Any:
        start = time.monotonic()
        if "tilecheck_source" not in metadata:
            metadata.update(tilecheck_source=str(module), tilecheck_log=[], tilecheck_ptx="")
        if name in _STAGES_WITH_PASSES:
            lowered, dumps = _dumps.run_dumping(lambda: stage(module, metadata))
            metadata["tilecheck_log"].append(base64.b64encode(gzip.compress(dumps, compresslevel=1, mtime=0)).decode())
        else:
            lowered = stage(module, metadata)
        if name == "ptx":
            metadata["tilecheck_ptx"] = lowered
        self.seconds += time.monotonic() - start
        return lowered

    def change(self, stages: dict[str, Stage]) -> None:
        if self.keeps_log:
            stages.update({name: functools.partial(self._run, name, stage) for name, stage in stages.items()})
            return
        *names, binary = stages
        stages.update(dict.fromkeys(names, _skip_stage) | {binary: _skip_binary})


def _skip_stage(module: Any, metadata: dict[str, Any]) -> Any:
    """Hands on the front end's IR. Nothing is known of the resources that the kernel would need."""
    if "tilecheck_source" not in metadata:
        metadata.update(tilecheck_source=str(module), tilecheck_log=[], tilecheck_ptx="")
        metadata.update(name=module.get_entry_func_name(), shared=0)
    return metadata["tilecheck_source"]


def _skip_binary(module: Any, metadata: dict[str, Any]) -> bytes:
    _skip_stage(module, metadata)
    return b""


def compressed_log(metadata: Any) -> bytes:
    """A gzip file with a member for each stage."""
    return b"".join(map(base64.b64decode, metadata.tilecheck_log))


_active: list[Compiler] = []


def _patch_backend(stack: contextlib.ExitStack, backend: Any) -> None:
    add_stages = backend.add_stages

    def add_changed_stages(self: Any, stages: dict[str, Stage], *rest: object) -> None:
        add_stages(self, stages, *rest)
        _active[-1].change(stages)

    stack.enter_context(mock.patch.object(backend, "add_stages", add_changed_stages))


def _patch_source(stack: contextlib.ExitStack, source: Any) -> None:
    own_hash = source.hash

    def hash_apart(self: Any) -> str:
        """Triton's own key leaves out the kernel's file, which our reports name."""
        file = self.fn.fn.__code__.co_filename if hasattr(self, "fn") else ""
        return f"{own_hash(self)}-{_CACHE_FORMAT}-{_active[-1].keeps_log}-{file}"

    stack.enter_context(mock.patch.object(source, "hash", hash_apart))


@contextlib.contextmanager
def compiling_with(compiler: Compiler) -> Iterator[None]:
    """Meanwhile kernels are cached in a folder of their own, within Triton's."""
    knobs = getattr(triton, "knobs", None)
    if knobs is None or not hasattr(knobs.runtime, "add_stages_inspection_hook"):
        raise refusal(f"tilecheck.triton needs Triton 3.6 or later, not {triton.__version__}")
    with contextlib.ExitStack() as stack:
        if not _active:
            for backend in triton.backends.backends.values():
                _patch_backend(stack, backend.compiler)
            for source in (triton.compiler.ASTSource, triton.compiler.compiler.IRSource):
                _patch_source(stack, source)
            stack.enter_context(knobs.runtime.scope())
            stack.enter_context(knobs.cache.scope())
            knobs.runtime.interpret = False
            knobs.cache.dir = str(Path(knobs.cache.dir, "tilecheck"))
        _active.append(compiler)
        stack.callback(_active.pop)
        yield
