"""Case folders as tests."""

import functools
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from tilecheck import _arrays
from tilecheck._commands import diff, run
from tilecheck._result import Error, require_clean

_LATER_VERSIONS = {
    "passes.log": "log",
    "passes.log.gz": "log",
    "passes": "log",
    "after.mlir": "after",
    "program.ttgir": "after",
}


def _hold_against(name: str, actual: Any, expected: Any, expect: dict[str, Any]) -> None:
    if (actual.shape, actual.itemsize) != (expected.shape, expected.itemsize):
        found, wanted = (f"{array.dtype}{list(array.shape)}" for array in (actual, expected))
        pytest.fail(f"{name} is {found}, but {expect['file']} is {wanted}", pytrace=False)
    is_bits = _arrays.narrow_float_of(expect.get("type", "")) or expected.dtype.kind == "V"
    if is_bits or actual.dtype.kind in "biu":
        expected = expected.view(actual.dtype)
    if actual.dtype.kind in "biu":
        agrees = actual == expected
    else:
        tolerance = {key: expect.get(key, 0) for key in ("rtol", "atol")}
        with np.errstate(invalid="ignore"):
            agrees = np.isclose(actual.astype(np.float64), expected.astype(np.float64), equal_nan=True, **tolerance)
    if not agrees.all():
        first = tuple(np.argwhere(~np.asarray(agrees))[0].tolist())
        pytest.fail(
            f"{name}{list(first)} is {actual[first]}, but {expect['file']} has {expected[first]}; "
            f"{np.sum(~agrees)} of {actual.size} elements are wrong",
            pytrace=False,
        )


def _check_run(folder: Path, description: dict[str, Any], zero_masked_loads: bool) -> None:
    result = run(folder, check=False, zero_masked_loads=zero_masked_loads)
    if "undefined" in description:
        if (result.verdict, result.kind) != ("undefined", description["undefined"]):
            pytest.fail(f"the run should be undefined ({description['undefined']})\n{result}", pytrace=False)
        return
    require_clean(result)
    for name, expect in description.get("expect", {}).items():
        for rank in range(description.get("ranks", 1)):
            output = f"rank{rank}/{name}" if "ranks" in description else name
            if output not in result.outputs:
                pytest.fail(f"the run has no output {output}", pytrace=False)
            expected = np.load(folder / expect["file"].replace("{rank}", str(rank)))
            _hold_against(output, result.outputs[output], expected, expect)


class Check(pytest.Item):
    def __init__(self, *, action: Callable[[], object], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._action = action

    def runtest(self) -> None:
        self._action()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if isinstance(excinfo.value, Error) else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, f"{self.path.parent.name}: {self.name}"


class Case(pytest.File):
    def collect(self) -> Iterator[Check]:
        try:
            description = json.loads(self.path.read_bytes())
        except ValueError as error:
            raise self.CollectError(f"{self.path}: {error}") from error
        if not isinstance(description, dict):
            raise self.CollectError(f"{self.path}: it must hold an object")
        folder, zeroes = self.path.parent, self.config.getoption("tilecheck_zero_masked_loads")
        yield Check.from_parent(self, name="run", action=functools.partial(_check_run, folder, description, zeroes))
        if "undefined" not in description:
            for name, options in self._diffs(description).items():
                action = functools.partial(diff, folder, zero_masked_loads=zeroes, **options)
                yield Check.from_parent(self, name=name, action=action)

    def _diffs(self, description: dict[str, Any]) -> dict[str, dict[str, Any]]:
        paths = {name: self.path.with_name(name) for name in _LATER_VERSIONS}
        diffs: dict[str, dict[str, Any]] = {
            name: {_LATER_VERSIONS[name]: path} for name, path in paths.items() if path.exists()
        }
        if compiler := self.config.getini("tilecheck_compiler"):
            diffs["compiler"] = {"compiler": compiler}
        return diffs or ({} if description.get("interpreter_only") else {"diff": {}})
