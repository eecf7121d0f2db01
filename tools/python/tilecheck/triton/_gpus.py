"""The GPUs that a kernel can be compiled for when none is present."""

from dataclasses import dataclass
from typing import Any

from tilecheck._result import refusal

DEFAULT_GPU = "sm_90"


@dataclass(frozen=True)
class Gpu:
    arch: int | str  # NVIDIA's compute capability, or AMD's name.
    product: str
    multiprocessors: int
    shared_kib: int  # For one block.
    memory_gib: int

    @property
    def backend(self) -> str:
        return "cuda" if isinstance(self.arch, int) else "hip"

    @property
    def warp_size(self) -> int:
        return 32 if self.backend == "cuda" else 64

    @property
    def capability(self) -> tuple[int, int]:
        """As PyTorch gives it, which is (9, 4) for gfx942."""
        return divmod(self.arch if isinstance(self.arch, int) else int(self.arch[3:-1]), 10)


_GPUS = {
    "sm_80": Gpu(80, "NVIDIA A100", 108, 163, 80),
    "sm_86": Gpu(86, "NVIDIA A10", 72, 99, 24),
    "sm_89": Gpu(89, "NVIDIA L40S", 142, 99, 48),
    "sm_90": Gpu(90, "NVIDIA H100", 132, 227, 80),
    "sm_100": Gpu(100, "NVIDIA B200", 148, 227, 180),
    "sm_120": Gpu(120, "NVIDIA RTX 5090", 170, 99, 32),
    "gfx942": Gpu("gfx942", "AMD Instinct MI300X", 304, 64, 192),
    "gfx950": Gpu("gfx950", "AMD Instinct MI355X", 256, 160, 288),
}


def gpu_named(name: str) -> Gpu:
    if name not in _GPUS:
        raise refusal(f"there is no GPU {name!r}; choose one of {', '.join(_GPUS)}")
    return _GPUS[name]


def name_of(target: Any) -> str:
    return f"sm_{target.arch}" if target.backend == "cuda" else str(target.arch)
