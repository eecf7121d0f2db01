"""--tilecheck-triton: checks every Triton launch of a test session."""

import collections
import contextlib
import importlib.util
import itertools
import os
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest import mock

import pytest

from tilecheck._pytest.names import file_name
from tilecheck._result import Error, require_clean

if TYPE_CHECKING:
    from tilecheck.triton._launch import Launch


class _Session:
    def __init__(self, config: pytest.Config) -> None:
        options = config.known_args_namespace
        self._zero_masked_loads = options.tilecheck_zero_masked_loads
        self._save_folder = options.tilecheck_save and config.invocation_params.dir / options.tilecheck_save
        self._test_name = "collection"
        self._verdicts: list[str] = []
        self._failures: list[Error] = []
        self._counts: collections.Counter[str] = collections.Counter()

    def _new_case_folder(self, launch: "Launch") -> Path:
        folders = (self._save_folder / self._test_name / f"{count}-{launch.kernel}" for count in itertools.count(1))
        return Path(next(folder for folder in folders if not folder.exists()))

    def handle(self, launch: "Launch") -> None:
        __tracebackhide__ = True
        from tilecheck.triton._checks import check_launch

        try:
            if self._save_folder:
                launch.save(self._new_case_folder(launch))
            result = require_clean(check_launch(launch, fills=True, zero_masked_loads=self._zero_masked_loads))
        except Error as error:
            self._failures.append(error)
            self._verdicts.append(error.result.verdict)
            raise
        self._verdicts.append(result.verdict)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._test_name = file_name(item.nodeid.replace("::", ".").replace("/", "."))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self._failures and not report.failed and not hasattr(report, "wasxfail"):
            report.outcome = "failed"
            report.longrepr = f"The test caught the exception of a launch that failed.\n\n{self._failures[0]}"
        # A report carries the verdicts from a worker of pytest-xdist to the process that prints the summary.
        vars(report)["tilecheck_verdicts"] = self._verdicts
        self._failures, self._verdicts = [], []
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._counts.update(getattr(report, "tilecheck_verdicts", []))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in sorted(self._counts.items()))
        terminalreporter.write_line(f"tilecheck: Triton launches: {counts or 'none, so nothing was checked'}")


def _is_our_exception(exception: pytest.ExceptionInfo[BaseException] | None) -> bool:
    """Triton's frames say nothing about a finding, so pytest leaves them out."""
    return exception is not None and exception.errisinstance(Error)


def _start(stack: contextlib.ExitStack, gpu: str | None, session: _Session) -> None:
    # Triton reads this as it is imported, and its own interpreter would take the launches.
    stack.enter_context(mock.patch.dict(os.environ, TRITON_INTERPRET="0"))
    from tilecheck.triton._driver import intercepting

    for name in ("triton.runtime.jit", "triton.runtime.autotuner"):
        stack.enter_context(mock.patch(f"{name}.__tracebackhide__", _is_our_exception, create=True))
    driver = stack.enter_context(intercepting(gpu, session.handle))
    if driver.machine is None and importlib.util.find_spec("torch"):
        from tilecheck.triton._torch import pretending

        stack.enter_context(pretending(driver.gpu))


def check_every_launch(config: pytest.Config) -> None:
    if not importlib.util.find_spec("triton"):
        raise pytest.UsageError("--tilecheck-triton needs Triton 3.6: pip install 'triton==3.6.*'")
    stack = contextlib.ExitStack()
    config.add_cleanup(stack.close)
    session = _Session(config)
    try:
        _start(stack, config.known_args_namespace.tilecheck_gpu, session)
    except Error as error:
        raise pytest.UsageError(error.result.message) from error
    config.pluginmanager.register(session)
