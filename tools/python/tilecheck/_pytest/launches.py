"""--tilecheck-triton: checks every Triton launch of a test session."""

import contextlib
import importlib.util
import itertools
import os
import time
import warnings
from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest import mock

import pytest

from tilecheck._pytest.names import file_name
from tilecheck._pytest.tally import Tally
from tilecheck._result import Error, Result, exception_for, require_clean

if TYPE_CHECKING:
    from tilecheck.triton._launch import Launch

_UNREACHED = "The test overrode ops for the CUDA dispatch key, but launched no Triton kernel, so nothing was checked."


def _names_of(finding: Result) -> set[str | None]:
    """What a marker may call it."""
    return {finding.kind, finding.guilty.name if finding.guilty else None}


class _Session:
    def __init__(self, config: pytest.Config) -> None:
        flags = config.known_args_namespace
        self._save_folder = flags.tilecheck_save and config.invocation_params.dir / flags.tilecheck_save
        self._test_name = "collection"
        self._accepted: set[str] = set()
        self._failures: list[Error] = []
        self._since_last_report = Tally()
        self._total = Tally()
        self._overrides_before = 0
        self._compile_seconds = 0.0
        # Without PyTorch, or with a GPU, these stay as they are.
        self._overrides: Any = None
        self._own_work: Callable[[], contextlib.AbstractContextManager[None]] = contextlib.nullcontext

    def start(self, stack: contextlib.ExitStack, flags: Any) -> None:
        # Triton reads this as it is imported, and its own interpreter would take the launches.
        stack.enter_context(mock.patch.dict(os.environ, TRITON_INTERPRET="0"))
        from tilecheck.triton._driver import intercepting
        from tilecheck.triton._options import Options

        options = Options(
            gpu=flags.tilecheck_gpu,
            zero_masked_loads=flags.tilecheck_zero_masked_loads,
            diff_passes=not flags.tilecheck_no_passes,
            one_config=flags.tilecheck_one_config,
            large_offsets=flags.tilecheck_large_offsets,
            lasts_to_exit=True,
        )
        for name in ("triton.runtime.jit", "triton.runtime.autotuner"):
            stack.enter_context(mock.patch(f"{name}.__tracebackhide__", _is_our_exception, create=True))
        self._driver = stack.enter_context(intercepting(options, self._handle))
        if self._driver.machine is None and importlib.util.find_spec("torch"):
            from tilecheck.triton import _torch

            self._overrides = stack.enter_context(_torch.pretending(self._driver))
            self._own_work = _torch.tensors.as_they_are

    def _new_case_folder(self, launch: "Launch") -> Path:
        folders = (self._save_folder / self._test_name / f"{count}-{launch.kernel}" for count in itertools.count(1))
        return Path(next(folder for folder in folders if not folder.exists()))

    def _check(self, launch: "Launch") -> tuple[Result, bool]:
        """Also says whether the kernel itself ran to its end."""
        from tilecheck.triton._checks import check_launch

        start = time.monotonic()
        try:
            with self._own_work():
                if self._save_folder:
                    launch.save(self._new_case_folder(launch))
                checked = check_launch(launch, self._driver.options, fills=True)
        except Error as error:
            return error.result, False
        compiling = self._driver.compiler.seconds - self._compile_seconds
        self._compile_seconds += compiling
        self._since_last_report.pass_seconds += compiling + checked.diff_seconds
        if launch.is_tuning:
            self._since_last_report.tuning_seconds += compiling + time.monotonic() - start
        return checked.result, checked.has_run

    def _handle(self, launch: "Launch") -> None:
        __tracebackhide__ = True
        result, has_run = self._check(launch)
        is_accepted = result.verdict in ("differs", "undefined") and bool(_names_of(result) & self._accepted)
        self._since_last_report.verdicts["accepted" if is_accepted else result.verdict] += 1
        for warning in result.warnings:
            warnings.warn(f"tilecheck: {launch.kernel}: {warning}", stacklevel=1)
        if is_accepted and not has_run:
            pytest.xfail(f"tilecheck: {result.kind} is accepted, but the kernel stopped there, with no outputs")
        if result.verdict == "unchecked" and has_run:
            warnings.warn(
                f"tilecheck: {launch.kernel} ran, but not every pass was checked: {result.message}", stacklevel=1
            )
        elif not result and not is_accepted:
            self._failures.append(exception_for(result))
            require_clean(result)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._test_name = file_name(item.nodeid.replace("::", ".").replace("/", "."))
        self._accepted = {name for marker in item.iter_markers("tilecheck_accept") for name in marker.args}
        self._overrides_before = self._overrides.of_aten if self._overrides else 0

    def _missed_its_kernel(self, report: pytest.TestReport) -> bool:
        has_overridden = self._overrides is not None and self._overrides.of_aten > self._overrides_before
        return report.when == "call" and report.passed and has_overridden and not self._since_last_report.verdicts

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self._failures and not report.failed and not hasattr(report, "wasxfail"):
            report.outcome = "failed"
            report.longrepr = f"The test caught the exception of a launch that failed.\n\n{self._failures[0]}"
        elif self._missed_its_kernel(report):
            report.outcome, report.longrepr = "failed", _UNREACHED
        self._since_last_report.seconds = report.duration
        # A report carries the tally from a worker of pytest-xdist to the process that prints the summary.
        vars(report)["tilecheck_tally"] = self._since_last_report.to_plain()
        self._failures, self._since_last_report = [], Tally()
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._total.add(getattr(report, "tilecheck_tally", {}))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        is_worker = hasattr(session.config, "workerinput")
        has_passed = session.exitstatus == pytest.ExitCode.OK and not session.config.option.collectonly
        if has_passed and not is_worker and not self._total.verdicts:
            session.exitstatus = pytest.ExitCode.NO_TESTS_COLLECTED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in self._total.summary():
            terminalreporter.write_line(f"tilecheck: {line}", red=not self._total.verdicts)


def _is_our_exception(exception: pytest.ExceptionInfo[BaseException] | None) -> bool:
    """Triton's frames say nothing about a finding, so pytest leaves them out."""
    return exception is not None and exception.errisinstance(Error)


def check_every_launch(config: pytest.Config) -> None:
    if not importlib.util.find_spec("triton"):
        raise pytest.UsageError("--tilecheck-triton needs Triton 3.6 or later: pip install triton")
    stack = contextlib.ExitStack()
    config.add_cleanup(stack.close)
    session = _Session(config)
    try:
        session.start(stack, config.known_args_namespace)
    except Error as error:
        raise pytest.UsageError(error.result.message) from error
    config.pluginmanager.register(session)
