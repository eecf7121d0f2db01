"""The GPUs that a kernel can be compiled for when none is present."""

from dataclasses import dataclass

from tilecheck._result import refusal

DEFAULT_GPU = "sm_90"


@dataclass(frozen=True)
class Gpu:
    capability: int
    product: str
    multiprocessors: int
    shared_kib: int  # For one block.
    memory_gib: int


_GPUS = {
    "sm_80": Gpu(80, "A100", 108, 163, 80),
    "sm_86": Gpu(86, "A10", 72, 99, 24),
    "sm_89": Gpu(89, "L40S", 142, 99, 48),
    "sm_90": Gpu(90, "H100", 132, 227, 80),
    "sm_100": Gpu(100, "B200", 148, 227, 180),
    "sm_120": Gpu(120, "RTX 5090", 170, 99, 32),
}


def gpu_named(name: str) -> Gpu:
    if name not in _GPUS:
        raise refusal(f"there is no GPU {name!r}; choose one of {', '.join(_GPUS)}")
    return _GPUS[name]
