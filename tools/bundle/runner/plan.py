"""The bundle's jobs. The working folder is its root."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CLEAN_VERDICTS = ("ok", "identical", "rounding")


class Job(NamedTuple):
    name: str
    target: str  # Whose code runs: "cuda" is ours, and "ptx" a probe's.
    folder: str

    @property
    def is_timing(self) -> bool:
        return self.name.startswith("time/")


def is_triton(folder: Path) -> bool:
    return "tt.func" in (folder / "program.mlir").read_text()


def jobs_in(parent: str, group: str, target: str) -> Iterator[Job]:
    for folder in sorted(Path(parent).iterdir()):
        can_run = {"cuda": (folder / "program.ptx").exists(), "triton": is_triton(folder)}.get(target, True)
        if can_run:
            yield Job(f"{group}/{folder.name}", target, str(folder))


def stages() -> list[list[Job]]:
    """The most telling come first, in case time runs out. Timings are a stage of their own, with the GPU to itself."""
    first_checks = [
        # The GPU is held against the interpreter, so that is held against its goldens.
        Job("goldens", "interpreter", "cases"),
        *jobs_in("timed", "full_size", "cuda"),
        *jobs_in("cases/triton", "triton", "cuda"),
        *jobs_in("cases/tensor", "tensor", "cuda"),
        *jobs_in("probes/instructions", "instructions", "ptx"),
        *jobs_in("probes/tensor_cores", "tensor_cores", "cuda"),
        *jobs_in("probes/tensor_cores", "tensor_cores", "triton"),
        *jobs_in("timed", "full_size", "triton"),
    ]
    timings = [job for target in ("cuda", "triton", "pytorch") for job in jobs_in("timed", "time", target)]
    return [first_checks, timings, list(jobs_in("cases/triton", "triton", "triton"))]
