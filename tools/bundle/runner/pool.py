"""Hands jobs to worker processes, and replaces one that crashes or hangs."""

import contextlib
import json
import os
import queue
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .plan import Job

LOG_TAIL = 2000


class Worker:
    """Its process starts with the first job."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - it lasts as long as the worker.

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def exchange(self, job: Job, seconds: float) -> dict[str, Any]:
        command, pipe = [sys.executable, "-B", "-m", "runner.worker"], subprocess.PIPE
        process = self.process = self.process or subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=self.log, start_new_session=True
        )
        assert process.stdin and process.stdout
        self.log.truncate(0)
        with contextlib.suppress(BrokenPipeError):
            os.write(process.stdin.fileno(), json.dumps(job).encode() + b"\n")
        if not select.select([process.stdout], [], [], seconds)[0]:
            return {"verdict": "unchecked", "message": f"no answer in {seconds:.0f} seconds", "needs_restart": True}
        if line := process.stdout.readline():
            return dict(json.loads(line))
        self.log.seek(0)
        printed = self.log.read()[-LOG_TAIL:].decode(errors="replace")
        return {"verdict": "crash", "message": f"status {process.wait()}: {printed}", "needs_restart": True}

    def do(self, job: Job, seconds: float) -> dict[str, Any]:
        if seconds <= 0:
            return {"verdict": "unchecked", "message": "time ran out before it began"}
        result = self.exchange(job, seconds)
        if result.pop("needs_restart", False):
            self.stop()
        return result


def run(jobs: list[Job], count: int, deadline: float, job_seconds: float) -> Iterator[dict[str, Any]]:
    """Yields the results in the order of the jobs. The deadline is by time.monotonic."""
    workers = [Worker() for _ in range(count)]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def do(job: Job) -> dict[str, Any]:
        worker = idle.get()
        result = worker.do(job, min(job_seconds, deadline - time.monotonic()))
        idle.put(worker)
        return {"name": job.name, "target": job.target, **result}

    threads = ThreadPoolExecutor(count)
    try:
        yield from threads.map(do, jobs)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.stop()
