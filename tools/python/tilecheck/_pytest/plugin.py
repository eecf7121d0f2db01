"""The hooks. Every project that has tilecheck installed loads this file, so the rest is imported only on demand."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from tilecheck._pytest.golden import Golden

_TRITON_OPTIONS = (
    "tilecheck_gpu",
    "tilecheck_save",
    "tilecheck_no_passes",
    "tilecheck_one_config",
    "tilecheck_large_offsets",
)


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("tilecheck").addoption
    add("--tilecheck-update", action="store_true", help="write the goldens that are missing or have moved")
    add("--tilecheck-triton", action="store_true", help="check every Triton launch; no GPU is needed")
    add(
        "--tilecheck-gpu",
        metavar="NAME",
        help="the GPU to compile for, such as gfx942; default: this machine's, or sm_90",
    )
    add("--tilecheck-save", metavar="DIR", type=Path, help="save every Triton launch as a case folder in DIR")
    add("--tilecheck-zero-masked-loads", action="store_true", help="a masked load with no `other` reads zero")
    add("--tilecheck-no-passes", action="store_true", help="run each kernel with all checks, but diff no passes")
    add("--tilecheck-one-config", action="store_true", help="check one configuration of each autotuned kernel")
    add("--tilecheck-large-offsets", action="store_true", help="warn of offsets that would wrap on larger arrays")
    parser.addini("tilecheck_compiler", "a command such as 'my-opt --my-pipeline', whose passes each case checks")


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A conftest.py may make tensors and kernels as it is imported, so this cannot wait for pytest_configure."""
    options = early_config.known_args_namespace
    if options.tilecheck_triton:
        from tilecheck._pytest.launches import check_every_launch

        check_every_launch(early_config)
    elif given := [name for name in _TRITON_OPTIONS if getattr(options, name)]:
        raise pytest.UsageError(f"--{given[0].replace('_', '-')} needs --tilecheck-triton")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "tilecheck_accept(name, ...): accepts findings of a kind, or in a pass")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != "case.json" or not file_path.with_name("program.mlir").is_file():
        return None
    from tilecheck._pytest.cases import Case

    return Case.from_parent(parent, path=file_path)


@pytest.fixture
def tilecheck_golden(request: pytest.FixtureRequest) -> Golden:
    """A function that runs a program and compares its outputs with a golden. --tilecheck-update writes that."""
    from tilecheck._pytest.golden import Golden

    return Golden(request)
