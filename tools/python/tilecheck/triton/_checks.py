"""Checks one launch: runs it, diffs Triton's passes, and then judges what the GPU gives, if there is one."""

import dataclasses
import linecache
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tilecheck import _commands, _process
from tilecheck._process import flags
from tilecheck._result import Result, from_report
from tilecheck.triton._launch import LOG_NAME, PTX_NAME, Launch
from tilecheck.triton._options import Options

_PYTHON_PLACE = re.compile(r"(?:at |^)(\S[^:\n]*\.py):(\d+):(\d+)", re.MULTILINE)
_BY_GRAVITY = ["ok", "identical", "rounding", "unchecked", "differs", "undefined", "error"]


@dataclasses.dataclass
class Checked:
    result: Result
    has_run: bool = False  # The kernel itself ran to its end, whatever the passes did.
    diff_seconds: float = 0.0


def _in_python_terms(launch: Launch, result: Result) -> Result:
    """Calls arguments by their names, and shows the line of the kernel that the report first points at."""

    def named(text: str) -> str:
        return re.sub(r"(?<![%\w./])arg(\d+)\b(?!\.)", lambda match: launch.names[int(match[1])], text)

    message = result.message and named(result.message)
    result = dataclasses.replace(
        result, message=message, warnings=list(map(named, result.warnings)), text=f"{launch}\n{named(result.text)}"
    )
    place = _PYTHON_PLACE.search("\n".join([message or "", *result.explanation]))
    if not place:
        return result
    file, line, column = place[1].rpartition(" at ")[2], int(place[2]), int(place[3])
    excerpt = f'\n\nFile "{file}", line {line}\n    {linecache.getline(file, line).strip()}'
    return dataclasses.replace(result, file=file, line=line, column=column, text=result.text + excerpt)


def _load_into_arguments(launch: Launch, folder: Path) -> None:
    for region in launch.regions:
        region.write(launch.read_array(folder, region))


def _outputs(launch: Launch, folder: Path) -> dict[str, Any]:
    outputs: dict[str, Any] = {}
    for region in launch.regions:
        array = launch.read_array(folder, region)
        outputs |= {buffer.name: buffer.with_contents(region.part(array, buffer)) for buffer in region.buffers}
    return outputs


def _record_device(launch: Launch, run_on_device: Callable[[], None], scratch: Path) -> Path:
    folder = scratch / "device"
    folder.mkdir()
    run_on_device()
    for buffer, array in launch.arrays().items():
        np.save(folder / launch.file_name(buffer), array)
    _load_into_arguments(launch, scratch / "case")
    return folder


def _joined(passes: Result, device: Result) -> Result:
    deciding = max(passes, device, key=lambda result: _BY_GRAVITY.index(result.verdict))
    text = f"{passes.text}\n\n{device.text}\n\n{deciding.verdict}: the passes and the device together"
    return dataclasses.replace(deciding, steps=passes.steps + device.steps, text=text)


def _diff(case: Path, words: list[str]) -> Result:
    """The text of one that is not clean leaves out the line of each step, and so leads with the step that matters."""
    result = _commands.diff_with_page(case, words)
    if result:
        return result
    return dataclasses.replace(result, text=result.text.split("\n", len(result.steps))[-1])


def _check_in(scratch: Path, launch: Launch, options: Options, fills: bool) -> Checked:
    case, outputs = scratch / "case", scratch / "outputs"
    launch.write(case)
    words = [str(case), *flags(zero_masked_loads=options.zero_masked_loads)]
    run = ["run", *words, *flags(out=outputs, large_offsets=options.large_offsets)]
    result = ran = from_report(_process.report(run, case, quiet=launch.is_tuning))
    if not ran:
        return Checked(ran)

    start = time.monotonic()
    if options.diff_passes:
        ptx = case / PTX_NAME
        result = _diff(case, words + flags(log=case / LOG_NAME, ptx=ptx if ptx.exists() else None))
        result = dataclasses.replace(result, warnings=ran.warnings + result.warnings)
    diff_seconds = time.monotonic() - start
    if launch.run_on_device and (result or result.verdict == "unchecked"):
        outputs = _record_device(launch, launch.run_on_device, scratch)
        result = _joined(result, _diff(case, words + flags(outputs=outputs)))
    if fills and not launch.is_tuning:
        _load_into_arguments(launch, outputs)
    if options.gives_outputs:
        result = dataclasses.replace(result, outputs=_outputs(launch, outputs))
    return Checked(result, has_run=True, diff_seconds=diff_seconds)


def check_launch(launch: Launch, options: Options, *, fills: bool) -> Checked:
    """With `fills`, a kernel that runs to its end leaves its outputs in its arguments."""
    with _process.scratch_folder() as scratch:
        checked = _check_in(scratch, launch, options, fills)
    return dataclasses.replace(checked, result=_in_python_terms(launch, checked.result))
