"""Time scalar loops beside xDSL, parsing beside mlir-opt, a small whole run, and growth with the input."""

import subprocess
import tempfile
from pathlib import Path

import timing

HERE = Path(__file__).parent
SCALAR_MATMUL = HERE / "scalar_matmul.mlir"
VECTOR_ADD = timing.ROOT / "conformance/suites/triton/vec_add"
PARSED_BYTES = 20_000_000


def scalar_loops(scratch: Path) -> str:
    launch = {"entry": "main", "args": [*[{"shape": [128, 128], "type": "f32"}] * 3, 128]}
    ours = timing.kernel_seconds(timing.launch_arguments(SCALAR_MATMUL, launch, scratch))
    python = timing.environment("environment-triton.yml") / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", "xdsl==0.75.0"], check=True)
    theirs = timing.run_json([python, HERE / "xdsl_peer.py", SCALAR_MATMUL])
    return f"scalar matmul: {ours:.3f} s, {theirs / ours:.0f} times faster than xDSL"


def parsing(scratch: Path) -> str:
    function = SCALAR_MATMUL.read_text()
    large = scratch / "large.mlir"
    large.write_text("".join(function.replace("@main", f"@f{n}") for n in range(PARSED_BYTES // len(function))))
    ours = timing.process_seconds([timing.TILECHECK, "opt", large], 3)
    theirs = timing.process_seconds([timing.environment("environment.yml") / "mlir-opt", large], 3)
    return f"parse, verify and print 20 MB: {ours:.2f} s, {theirs / ours:.1f} times faster than mlir-opt"


def small_run(_: Path) -> str:
    return (
        f"a small run, whole process: {timing.process_seconds([timing.TILECHECK, 'run', VECTOR_ADD], 20) * 1e3:.1f} ms"
    )


def growth(scratch: Path) -> str:
    seconds = []
    for count in (1 << 21, 10 << 21):
        launch = {"entry": "vec_add", "grid": [count // 128], "args": [*[{"shape": [count], "type": "f32"}] * 3, count]}
        seconds.append(timing.kernel_seconds(timing.launch_arguments(VECTOR_ADD / "program.mlir", launch, scratch)))
    return f"ten times the input: {seconds[1] / seconds[0]:.1f} times the time"


def main() -> None:
    for measure in (scalar_loops, parsing, small_run, growth):
        with tempfile.TemporaryDirectory() as scratch:
            print(measure(Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
