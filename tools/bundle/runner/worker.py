"""Does jobs, in a process that may crash or hang. It reads each as a line of JSON, and answers with one."""

import base64
import functools
import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from . import kernels
from .case import Array, Case, Skipped
from .cuda import FAULTS, CudaError, Device
from .plan import CLEAN_VERDICTS, Job

LARGEST_RECORDING = 1 << 18

Result = dict[str, Any]


@functools.cache
def the_device() -> Device:
    return Device()


def output_of(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def check_goldens() -> Result:
    done = output_of("bin/tilecheck", "golden", "--cases", "cases", "--goldens", "golden")
    verdict = {0: "identical", 1: "differs", 3: "unchecked"}.get(done.returncode, "error")
    return {"verdict": verdict, "message": (done.stdout + done.stderr).strip()}


def run_with_our_runtime(action: str, case: Case) -> Result:
    done = output_of("bin/device_suite", action, case.folder)
    line = re.search(rf"^{re.escape(str(case.folder))}: (.*)\n\d of 1 passed$", done.stdout, re.MULTILINE | re.DOTALL)
    if not line:
        return {"verdict": "crash", "message": f"status {done.returncode}: {done.stdout}{done.stderr}"}
    if action == "time" and done.returncode == 0:
        return {"verdict": "ok", "seconds": float(line[1].removesuffix(" us")) * 1e-6, "method": "events"}
    verdict, _, message = line[1].partition(": ")
    return {"verdict": verdict, "message": message}


def recording_of(launch: kernels.Launch, outputs: dict[str, Array]) -> dict[str, str]:
    """The files of the arrays that the kernel changed, in gzip and then base64."""
    return {
        name: base64.b64encode(gzip.compress(array.header + array.data, mtime=0)).decode()
        for name, array in outputs.items()
        if array not in launch.arguments and len(array.data) <= LARGEST_RECORDING
    }


def check_foreign_kernel(job: Job, case: Case, scratch: Path) -> Result:
    launch = kernels.Launch(the_device(), case, job.target)
    launch.enqueue()
    outputs = launch.outputs()
    for name, array in outputs.items():
        array.write(scratch / name)
    tolerance = ["--exact"] if case.fields.get("is_exact") else []
    report = json.loads(
        output_of("bin/tilecheck", "diff", case.folder, "--outputs", scratch, "--json", *tolerance).stdout
    )
    result = {"verdict": report["verdict"], "message": report.get("message", "")}
    if job.folder.startswith("probes/") or report["verdict"] not in CLEAN_VERDICTS:
        result["outputs"] = recording_of(launch, outputs)
    return result


def time_pytorch(job: Job, case: Case) -> float:
    try:
        import formulas
        import torch
    except ImportError as error:
        raise Skipped(f"PyTorch cannot be imported: {error}") from None
    if not torch.cuda.is_available():
        raise Skipped("PyTorch finds no CUDA device")
    types = {"f16": torch.float16, "f32": torch.float32}
    arguments = [
        torch.randn(each["shape"], dtype=types[each["type"]], device="cuda") if isinstance(each, dict) else each
        for each in case.fields["args"]
    ]
    torch.cuda.synchronize()
    _, formula = formulas.FORMULAS[Path(job.folder).name]
    with torch.cuda.stream(torch.cuda.ExternalStream(the_device().stream.value)):
        return the_device().best_seconds(lambda: formula(arguments))


def time_kernel(job: Job, case: Case, scratch: Path) -> Result:
    if job.target == "pytorch":
        seconds = time_pytorch(job, case)
    elif job.target == "cuda" and kernels.is_host(case):
        # A graph cannot hold a program that returns to the runtime between its kernels.
        return run_with_our_runtime("time", case)
    else:
        launch = kernels.Launch(the_device(), case.with_arrays(scratch / "case"), job.target)
        seconds = the_device().best_seconds(launch.enqueue)
    return {"verdict": "ok", "seconds": seconds, "method": "graph"}


def do(job: Job, scratch: Path) -> Result:
    if job.target == "interpreter":
        return check_goldens()
    case = Case(Path(job.folder))
    if case.fields.get("architecture", 0) > the_device().capability:
        raise Skipped(f"it needs sm_{case.fields['architecture']}")
    if job.is_timing:
        return time_kernel(job, case, scratch)
    if job.target == "cuda":
        return run_with_our_runtime("check", case)
    return check_foreign_kernel(job, case.with_arrays(scratch / "case"), scratch)


def answer(job: Job) -> Result:
    try:
        with tempfile.TemporaryDirectory() as scratch:
            result = do(job, Path(scratch))
        the_device().free_buffers()
        return result
    except Skipped as reason:
        return {"verdict": "skipped", "message": str(reason)}
    except CudaError as error:
        # A fault spoils the context, and a failure may leave the stream in a capture.
        verdict = "undefined" if error.status in FAULTS else "unchecked"
        return {"verdict": verdict, "message": str(error), "needs_restart": True}


def main() -> None:
    # Kernels and compilers print to standard output.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin:
        print(json.dumps(answer(Job(*json.loads(line)))), file=answers, flush=True)


if __name__ == "__main__":
    main()
