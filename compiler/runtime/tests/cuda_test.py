"""The CUDA target from end to end, with the simulator in mock_cuda for a device. Expected values come from NumPy."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

MOCK = Path("compiler/runtime/tests/mock_cuda").absolute()
PROGRAMS = Path("compiler/runtime/tests/cuda")
OPS = Path("conformance/ops")


def tilecheck(*words, device="90", text=None):
    environment = {**os.environ, "LD_LIBRARY_PATH": str(MOCK), "MOCK_CUDA_DEVICE": device}
    command = ["tilecheck", *map(str, words)]
    return subprocess.run(command, input=text, env=environment, capture_output=True, text=True, check=False)


def run(program, entry, *words, **keywords):
    return tilecheck("run", PROGRAMS / program, "--entry", entry, "--on", "cuda", *words, **keywords)


def save(folder, **arrays):
    for name, array in arrays.items():
        np.save(folder / name, array)
    return [word for name in arrays for word in ("--arg", folder / f"{name}.npy")]


@pytest.mark.parametrize(("device", "reason"), [("0", "CUDA_ERROR_NO_DEVICE"), ("75", "Simulated GPU 0 is sm_75")])
def test_with_no_device_one_line_says_so(device, reason):
    done = run("faults.mlir", "check", "--arg", 1, device=device)
    assert (done.returncode, done.stdout) == (3, "")
    [line] = done.stderr.splitlines()
    assert "there is no CUDA device" in line
    assert reason in line
    assert "cuda" not in json.loads(tilecheck("--version", "--json", device=device).stdout)["targets"]


def test_the_version_names_the_device():
    report = json.loads(tilecheck("--version", "--json").stdout)
    assert "cuda" in report["targets"]
    assert (report["gpu"], report["llvm"][:3]) == ("Simulated GPU 0", "21.")
    assert "CUDA 12.4" in report["driver"]


@pytest.mark.parametrize(("device", "last", "status"), [("80", "rounding", 0), ("0", "unchecked", 3)])
def test_diff_checks_the_passes_with_or_without_a_device(device, last, status):
    done = tilecheck("diff", "conformance/suites/triton/softmax", "--on", "cuda", "--json", device=device)
    *passes, hardware = json.loads(done.stdout)["steps"]
    assert (hardware["pass"], hardware["verdict"], done.returncode) == ("cuda", last, status)
    assert {step["verdict"] for step in passes} <= {"identical", "rounding"}
    assert "map-to-threads" in [step["pass"] for step in passes]


@pytest.mark.parametrize(("index", "message"), [(4, "byte 16 of arg0, which has 16"), (-1, "byte -4 of arg0")])
def test_guard_zones_show_a_stray_write(tmp_path, index, message):
    done = run("faults.mlir", "write", *save(tmp_path, x=np.zeros(4, "i4")), "--arg", index)
    assert done.returncode == 1
    assert f"undefined (out-of-bounds): the kernel wrote {message}" in done.stdout


def test_a_write_past_the_guard_zones_is_a_crash(tmp_path):
    done = run("faults.mlir", "write", *save(tmp_path, x=np.zeros(4, "i4")), "--arg", 2**40)
    assert "undefined (crash): the kernel crashed (CUDA_ERROR_ILLEGAL_ADDRESS)" in done.stdout


def test_what_a_program_allocates_has_guard_zones_too():
    assert run("faults.mlir", "write_own", "--arg", 2).returncode == 0
    assert "wrote byte 12 of an allocated buffer" in run("faults.mlir", "write_own", "--arg", 3).stdout


def test_assertions_and_prints_reach_standard_error():
    passed, failed = (run("faults.mlir", "check", "--arg", value, "--json") for value in (7, -7))
    assert (json.loads(passed.stdout)["verdict"], passed.stderr) == ("ok", "7 is 007 and 3.5 halved\n")
    assert json.loads(failed.stdout)["kind"] == "assert"
    assert "must be positive" in failed.stderr


def test_a_launch_has_a_time_limit(tmp_path):
    done = run("faults.mlir", "spin", *save(tmp_path, x=np.zeros(1, "i4")), "--timeout", 1)
    assert done.returncode == 3
    assert "ran for over 1 seconds" in done.stderr


def test_a_grid_or_a_buffer_that_is_too_large_is_unchecked(tmp_path):
    tall = run("faults.mlir", "tickets", *save(tmp_path, x=np.zeros(3, "i4")), "--grid", "1,65536")
    assert (tall.returncode, "at most 65535 programs along axis 1" in tall.stderr) == (3, True)
    large = run("host.mlir", "sums", "--arg", 2**40, "--arg", 1)
    assert (large.returncode, "CUDA_ERROR_OUT_OF_MEMORY" in large.stderr) == (3, True)


def test_another_order_of_atomics_is_no_finding(tmp_path):
    inputs = save(tmp_path, x=np.zeros(3, "i4"))
    done = tilecheck("diff", PROGRAMS / "faults.mlir", "--entry", "tickets", "--on", "cuda", *inputs)
    assert done.returncode == 3
    assert "may depend on the order of atomics" in done.stdout


def test_recorded_outputs_may_show_another_order_of_atomics_too(tmp_path):
    inputs = save(tmp_path, x=np.zeros(3, "i4"))
    assert run("faults.mlir", "tickets", *inputs, "--out", tmp_path / "out").returncode == 0
    done = tilecheck("diff", PROGRAMS / "faults.mlir", "--entry", "tickets", *inputs, "--outputs", tmp_path / "out")
    assert (done.returncode, "may depend on the order of atomics" in done.stdout) == (3, True)


def test_a_result_may_lie_on_the_heap(tmp_path):
    assert run("device_memory.mlir", "on_heap", "--arg", 7, "--out", tmp_path).returncode == 0
    assert np.load(tmp_path / "result0.npy").tolist() == list(range(7, 307))


def test_a_buffer_of_no_fixed_size_gets_stack_up_to_a_limit():
    assert "result0 = [1999]" in run("device_memory.mlir", "on_stack", "--arg", 2048, "--arg", 1999).stdout
    refused = run("device_memory.mlir", "on_stack", "--arg", 2049, "--arg", 0)
    assert (refused.returncode, "take over 16384 bytes" in refused.stderr) == (3, True)


@pytest.mark.parametrize(("device", "kept_bits"), [("80", 24), ("90", 25)])
def test_tensor_cores_truncate_and_that_is_no_finding(tmp_path, device, kept_bits):
    # Each column adds 1 and four small terms, which count only if the alignment keeps their bit.
    small = 2.0 ** -np.arange(21, 29)
    a, b = np.zeros((16, 16)), np.zeros((16, 8))
    a[:, 0], a[:, 1:5], b[0], b[1:5] = 1, 2.0**-14, 1, small * 2**14
    inputs = save(tmp_path, a=a.astype("f2"), b=b.astype("f2"), c=np.zeros((16, 8), "f4"))
    words = [OPS / "tile/fragments.mlir", "--on", "cuda", *inputs]
    assert tilecheck("run", *words, "--out", tmp_path, device=device).returncode == 0
    assert (np.load(tmp_path / "arg2.npy") == 1 + 4 * small * (small >= 2.0**-kept_bits)).all()
    assert tilecheck("diff", *words, device=device).returncode == 0


def test_a_host_goes_on_after_each_launch_and_allocation(tmp_path):
    assert run("host.mlir", "sums", "--arg", 5, "--arg", 4, "--repeat", 2, "--out", tmp_path).returncode == 0
    expected = np.arange(5) * 4 + sum(range(4))
    assert np.load(tmp_path / "result0.npy").tolist() == expected[::-2].tolist()
    assert np.load(tmp_path / "result1.npy") == 4 * 4 + 6


def test_a_recursive_function_allocates_from_the_heap():
    assert "result0 = [55]" in run("host.mlir", "fibonacci", "--arg", 10).stdout


@pytest.mark.parametrize("element", ["i1", "i8", "f16", "f32", "i64", "f64"])
def test_shuffles_agree_with_the_interpreter(element):
    text = (PROGRAMS / "shuffles.mlir").read_text().replace("f64", element)
    done = tilecheck("diff", "-", "--on", "cuda", "--exact", text=text)
    assert done.returncode == 0, done.stdout + done.stderr


def test_fragments_give_the_product(tmp_path):
    random = np.random.default_rng(0)
    a, b, c = (random.integers(-9, 9, shape) for shape in [(16, 16), (16, 8), (16, 8)])
    inputs = save(tmp_path, a=a.astype("f2"), b=b.astype("f2"), c=c.astype("f4"))
    assert tilecheck("run", OPS / "tile/fragments.mlir", "--on", "cuda", *inputs, "--out", tmp_path).returncode == 0
    assert (np.load(tmp_path / "arg2.npy") == a @ b + c).all()


@pytest.mark.parametrize("architecture", ["sm_80", "sm_90"])
@pytest.mark.parametrize("program", [*sorted(PROGRAMS.glob("*.mlir")), OPS / "tile/fragments.mlir"], ids=str)
def test_ptxas_accepts(tmp_path, program, architecture):
    ptx = tilecheck("opt", program, "--emit", "ptx", "--arch", architecture).stdout
    assert f".target {architecture}\n" in ptx
    (tmp_path / "program.ptx").write_text(ptx)
    subprocess.run(["ptxas", "-arch", architecture, tmp_path / "program.ptx", "-o", tmp_path / "cubin"], check=True)


def test_shared_memory_is_held_against_the_architecture():
    text = """func.func @big() attributes {tile.threads = 32} {
      %shared = tile.shared : memref<200000xi8>
      %zero = arith.constant 0 : i8
      %t = gpu.thread_id x
      memref.store %zero, %shared[%t] : memref<200000xi8>
      return
    }"""
    refused = tilecheck("run", "-", "--on", "cuda", text=text, device="80")
    assert (refused.returncode, "200000 bytes, but sm_80 has 166912" in refused.stderr) == (3, True)
    assert tilecheck("run", "-", "--on", "cuda", text=text).returncode == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--emit", "ptx", "--arch", "sm_70"], "takes sm_80 or sm_90"), (["--arch", "sm_80"], "needs --emit ptx")],
)
def test_a_bad_architecture_is_an_error(words, message):
    done = tilecheck("opt", PROGRAMS / "host.mlir", *words)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_broken_libdevice_is_named(tmp_path, monkeypatch):
    (tmp_path / "nvvm/libdevice").mkdir(parents=True)
    (tmp_path / "nvvm/libdevice/libdevice.10.bc").write_text("no bitcode")
    monkeypatch.setenv("CUDA_HOME", str(tmp_path))
    done = tilecheck("opt", "conformance/suites/triton/softmax", "--emit", "ptx")
    assert (done.returncode, "libdevice.10.bc cannot be read" in done.stderr) == (3, True)


def test_too_much_code_is_refused():
    squares = "".join(f"%v{i + 1} = arith.mulf %v{i}, %v{i} : vector<1024xf32>\n" for i in range(500))
    text = f"""func.func @long(%p: !tt.ptr<f32>) attributes {{tile.threads = 1}} {{
      %v0 = tile.load %p strides [1] : !tt.ptr<f32> -> vector<1024xf32>
      {squares}
      tile.store %v500, %p strides [1] : vector<1024xf32>, !tt.ptr<f32>
      return
    }}"""
    done = tilecheck("opt", "-", "--emit", "ptx", text=text)
    assert (done.returncode, "over 200000 instructions" in done.stderr) == (3, True)
