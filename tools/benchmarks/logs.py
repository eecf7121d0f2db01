"""Measures `tilecheck diff --log`: its time against Triton's compile time, and its memory on a very long log.

Run it with a Python that has Triton. It needs no GPU.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Triton reads a kernel's source from its file, and its variables at import, so it runs as a program of its own.
COMPILE_KERNEL = """
import sys, time, triton, triton.language as tl
from triton.backends.compiler import GPUTarget

@triton.jit
def matmul(a, b, c, M, N, K, TILE: tl.constexpr, STEP: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, K, STEP):
        k = start + tl.arange(0, STEP)
        left = tl.load(a + rows * K + k[None, :], (rows < M) & (k[None, :] < K), 0.0)
        right = tl.load(b + k[:, None] * N + columns, (k[:, None] < K) & (columns < N), 0.0)
        total += tl.dot(left, right)
    tl.store(c + rows * N + columns, total, (rows < M) & (columns < N))

signature = dict(a="*fp16", b="*fp16", c="*fp32", M="i32", N="i32", K="i32", TILE="constexpr", STEP="constexpr")
aligned = {(i,): [["tt.divisibility", 16]] for i in (0, 1, 2, 4, 5)}
for _ in range(int(sys.argv[1])):
    source = triton.compiler.ASTSource(matmul, signature, dict(TILE=64, STEP=32), aligned)
    start = time.perf_counter()
    triton.compile(source, target=GPUTarget("cuda", 80, 32))
    print(time.perf_counter() - start)
"""
SMALL_PROGRAM = """
!M = tensor<?x?xf32>
func.func @main(%a: !M, %b: !M, %c: !M) -> !M {
  %product = linalg.matmul ins(%a, %b : !M, !M) outs(%c : !M) -> !M
  %sum = linalg.add ins(%product, %c : !M, !M) outs(%c : !M) -> !M
  return %sum : !M
}
"""
MEGABYTE = 10**6


def compile_kernel(folder: Path, repeats: int, log: Path | None = None) -> float:
    """Return the best time to compile down to a cubin, without Triton's cache or its start-up."""
    script = folder / "kernel.py"
    script.write_text(COMPILE_KERNEL)
    variables = {"TRITON_ALWAYS_COMPILE": "1", "TRITON_CACHE_DIR": str(folder), "MLIR_ENABLE_DUMP": "1" if log else "0"}
    done = subprocess.run(
        [sys.executable, script, str(repeats)], env=os.environ | variables, capture_output=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"cannot compile the kernel with this Python's Triton:\n{done.stderr.decode()[-1000:]}")
    if log:
        log.write_bytes(done.stderr)
    return min(map(float, done.stdout.split()))


def time_diff(tilecheck: str, *arguments: str | Path) -> tuple[float, str]:
    """Return the seconds that it took, and its last line."""
    start = time.perf_counter()
    done = subprocess.run([tilecheck, "diff", *arguments], capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout.splitlines()[-1]


def peak_memory(tilecheck: str, log: Path) -> int:
    """Ask while it waits for the end of its input: afterwards, the system's figure includes this process's own."""
    command = [tilecheck, "diff", "--log", "-", "--arg", "3"]
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process,
        log.open("rb") as dumps,
    ):
        assert process.stdin
        shutil.copyfileobj(dumps, process.stdin)
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    if process.returncode != 0 or not peak:
        sys.exit("tilecheck did not find the long log clean")
    return int(peak[1]) * 1024


def save_inputs(tilecheck: str, folder: Path, log: Path) -> list[str]:
    """Return flags for one ragged problem, with arrays that a run on generated inputs leaves behind."""
    program = folder / "first_dump.mlir"
    program.write_text(log.read_text().split("//----- //")[1].split("// -----//")[0])
    subprocess.run([tilecheck, "run", program, "--out", folder], capture_output=True, check=True)
    arguments = [*(str(folder / f"arg{i}.npy") for i in range(3)), "75", "80", "80"]
    return ["--grid", "2,2", *(word for argument in arguments for word in ("--arg", argument))]


def compare_with_triton(tilecheck: str, folder: Path, repeats: int) -> None:
    log = folder / "triton.log"
    compile_kernel(folder, 1, log)
    print(f"Triton compiles the kernel in {compile_kernel(folder, repeats):.3f} s, with dumps off")
    for name, flags in (("given", save_inputs(tilecheck, folder, log)), ("generated", [])):
        seconds, summary = min(time_diff(tilecheck, "--log", log, *flags) for _ in range(repeats))
        print(f"its {log.stat().st_size / MEGABYTE:.1f} MB log, on {name} inputs: {seconds:.3f} s; {summary}")


def time_small_pair(tilecheck: str, folder: Path, repeats: int) -> None:
    before, after = folder / "before.mlir", folder / "after.mlir"
    before.write_text(SMALL_PROGRAM)
    after.write_text(SMALL_PROGRAM.replace("linalg.add ins(%product, %c", "linalg.add ins(%c, %product"))
    seconds, summary = min(time_diff(tilecheck, before, after) for _ in range(repeats))
    print(f"a small pair, on generated inputs: {seconds:.3f} s; {summary}")


def write_long_log(path: Path, size: int) -> int:
    """Write dumps that all differ, so that each is parsed and run. Return the size of the largest."""
    ops = 5000
    chain = "".join(f"    %{i + 1} = arith.addi %{i}, %arg0 : i32\n" for i in range(ops))
    largest = 0
    with path.open("w") as log:
        while log.tell() < size:
            largest = max(
                largest,
                log.write(
                    "// -----// IR Dump After Pass (pass) //----- //\n"
                    "module {\n  func.func @main(%arg0: i32) -> i32 {\n"
                    f"    %unused = arith.constant {log.tell()} : i64\n    %0 = arith.constant 1 : i32\n"
                    f"{chain}    return %{ops} : i32\n  }}\n}}\n\n"
                ),
            )
    return largest


def measure_memory(tilecheck: str, folder: Path, megabytes: int) -> None:
    log = folder / "long.log"
    for size in (megabytes * MEGABYTE // 10, megabytes * MEGABYTE):
        largest = write_long_log(log, size)
        print(
            f"a {size / MEGABYTE:.0f} MB log whose largest dump is {largest / MEGABYTE:.2f} MB: "
            f"{peak_memory(tilecheck, log) / MEGABYTE:.1f} MB at the peak"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tilecheck", default="bazel-bin/tools/tilecheck", help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=5, help="each time is the best of these; default: %(default)s")
    parser.add_argument("--megabytes", type=int, default=200, help="of the long log; default: %(default)s")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare_with_triton(options.tilecheck, Path(folder), options.repeats)
        time_small_pair(options.tilecheck, Path(folder), options.repeats)
        measure_memory(options.tilecheck, Path(folder), options.megabytes)


if __name__ == "__main__":
    main()
