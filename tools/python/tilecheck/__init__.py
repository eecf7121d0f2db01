"""Runs tensor- and tile-level MLIR on a strict interpreter, and names the pass that changed what it computes."""

import importlib
from typing import TYPE_CHECKING

# pytest imports this package in every project, so each name is loaded only when it is first used.
_NAMES_BY_MODULE = {
    "_commands": ["diff", "run"],
    "_compiler": ["Pass", "opt", "passes", "pipelines"],
    "_pytest.golden": ["Golden"],
    "_result": ["Error", "Finding", "Guilty", "Result", "Step", "Unchecked"],
}
__all__ = ["Error", "Finding", "Guilty", "Pass", "Result", "Step", "Unchecked"]
__all__ += ["diff", "opt", "passes", "pipelines", "run"]

if TYPE_CHECKING:
    from tilecheck._commands import diff, run
    from tilecheck._compiler import Pass, opt, passes, pipelines
    from tilecheck._pytest.golden import Golden as Golden
    from tilecheck._result import Error, Finding, Guilty, Result, Step, Unchecked
else:

    def __getattr__(name: str) -> object:
        if name in ("jax", "torch", "triton"):
            return importlib.import_module(f"tilecheck.{name}")
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(importlib.import_module(f"tilecheck.{module}"), name)
        raise AttributeError(f"module 'tilecheck' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
