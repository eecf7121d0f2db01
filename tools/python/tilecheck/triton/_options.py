"""How much of a launch is checked."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Options:
    gpu: str | None = None
    zero_masked_loads: bool = False
    diff_passes: bool = True
    one_config: bool = False  # Of an autotuner's configurations, only the first that compiles.
    large_offsets: bool = False
    lasts_to_exit: bool = False  # No other driver of Triton's will follow in this process.
    gives_outputs: bool = False  # The result holds a copy of each buffer.
