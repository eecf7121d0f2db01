"""The golden fixture. `tilecheck golden` reads, compares and writes the files."""

from collections.abc import Sequence
from pathlib import Path

import pytest

from tilecheck import _process
from tilecheck._arrays import Argument
from tilecheck._case import write_case
from tilecheck._commands import run
from tilecheck._process import Program
from tilecheck._pytest.names import file_name
from tilecheck._result import refusal


class Golden:
    """What the fixture `tilecheck_golden` gives."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._folder = request.path.parent / "goldens" / request.path.stem
        self._name = file_name(request.node.nodeid.partition("::")[2].replace("::", "."))
        self._updates = request.config.getoption("tilecheck_update")
        self._calls = 0

    def __call__(
        self,
        program: Program,
        *args: Argument,
        entry: str | None = None,
        grid: int | Sequence[int] | None = None,
        ranks: int | None = None,
    ) -> None:
        """Fails the test unless the interpreter gives the recorded bits. A case folder carries its own inputs."""
        __tracebackhide__ = True
        self._calls += 1
        name = self._name if self._calls == 1 else f"{self._name}~{self._calls}"
        with _process.scratch_folder() as scratch:
            path = Path(_process.program_path(program, scratch / "program.mlir"))
            if not path.is_dir():
                run(path, *args, entry=entry, grid=grid, ranks=ranks)
                write_case(scratch / name, path.read_text("utf-8"), args, entry=entry, grid=grid, ranks=ranks)
            elif args or entry or grid or ranks:
                raise refusal("a case folder carries its own inputs")
            else:
                (scratch / name).symlink_to(path.resolve())
            options = _process.flags(cases=scratch, goldens=self._folder, update=self._updates)
            ended = _process.call(["golden", name, *options], scratch)
        if ended.returncode != 0:
            report = (ended.stdout + ended.stderr).replace("tilecheck golden --update", "pytest --tilecheck-update")
            pytest.fail(f"{self._folder / name}.golden\n{report}")
