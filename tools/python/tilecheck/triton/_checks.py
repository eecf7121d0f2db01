"""Checks one launch: runs it, diffs Triton's passes, and then judges what the GPU gives, if there is one."""

import dataclasses
import linecache
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tilecheck import _commands, _process
from tilecheck._process import flags
from tilecheck._result import Result, from_report
from tilecheck.triton._launch import LOG_NAME, Launch

_PYTHON_PLACE = re.compile(r"(?:at |^)(\S[^:\n]*\.py):(\d+):(\d+)", re.MULTILINE)
_BY_GRAVITY = ["identical", "rounding", "unchecked", "differs", "undefined", "error"]


def _in_python_terms(launch: Launch, result: Result) -> Result:
    """Calls arguments by their names, and shows the line of the kernel that the report first points at."""

    def named(text: str) -> str:
        return re.sub(r"(?<![%\w./])arg(\d+)\b(?!\.)", lambda match: launch.names[int(match[1])], text)

    message = result.message and named(result.message)
    result = dataclasses.replace(result, message=message, text=f"{launch}\n{named(result.text)}")
    place = _PYTHON_PLACE.search("\n".join([message or "", *result.explanation]))
    if not place:
        return result
    file, line, column = place[1].rpartition(" at ")[2], int(place[2]), int(place[3])
    excerpt = f'\n\nFile "{file}", line {line}\n    {linecache.getline(file, line).strip()}'
    return dataclasses.replace(result, file=file, line=line, column=column, text=result.text + excerpt)


def _load_into_arguments(launch: Launch, folder: Path) -> None:
    for region in launch.regions:
        region.write(np.load(folder / launch.file_name(region.buffers[0])))


def _outputs(launch: Launch, folder: Path) -> dict[str, Any]:
    outputs: dict[str, Any] = {}
    for region in launch.regions:
        array = np.load(folder / launch.file_name(region.buffers[0]))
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


def _check_in(scratch: Path, launch: Launch, fills: bool, zero_masked_loads: bool) -> Result:
    case, outputs = scratch / "case", scratch / "outputs"
    launch.write(case)
    words = [str(case), *flags(zero_masked_loads=zero_masked_loads)]
    ran = from_report(_process.report(["run", *words, *flags(out=outputs)], case, quiet=launch.is_tuning))
    if not ran:
        return ran
    result = _commands.diff_with_page(case, words + flags(log=case / LOG_NAME))
    if launch.run_on_device and (result or result.verdict == "unchecked"):
        outputs = _record_device(launch, launch.run_on_device, scratch)
        result = _joined(result, _commands.diff_with_page(case, words + flags(outputs=outputs)))
    if fills and result and not launch.is_tuning:
        _load_into_arguments(launch, outputs)
    return dataclasses.replace(result, outputs=_outputs(launch, outputs))


def check_launch(launch: Launch, *, fills: bool, zero_masked_loads: bool) -> Result:
    """With `fills`, a clean launch leaves its outputs in its arguments."""
    with _process.scratch_folder() as scratch:
        return _in_python_terms(launch, _check_in(scratch, launch, fills, zero_masked_loads))
