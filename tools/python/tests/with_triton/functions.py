"""check, launch and save."""

import json
import os

import kernels
import numpy as np
import pytest
import tilecheck
import torch
import triton
from kernels import add, blocks_of
from tilecheck.triton import check, launch, save
from triton.backends.nvidia import compiler as nvidia
from triton.tools.tensor_descriptor import TensorDescriptor


def vectors(n=100):
    return torch.randn(n), torch.randn(n), torch.zeros(n)


def test_check_leaves_the_arguments_and_launch_fills_them():
    x, y, out = vectors()
    result = check(add, 2, x, y, out, 100, BLOCK=64)
    assert torch.equal(result.outputs["out"], x + y) and not out.any()
    verdicts = {step.name: step.verdict for step in result.steps}
    assert verdicts["inline"] == verdicts["tritongpu-pipeline"] == verdicts["convert-scf-to-cf"] == "identical"
    assert verdicts["convert-triton-gpu-to-llvm"] == verdicts["ptx"] == "identical"

    # The kernel is now in Triton's cache.
    assert launch(add, blocks_of(100), x, y, out=out, n=100, BLOCK=64).steps == result.steps
    assert torch.equal(out, x + y)


def test_nothing_is_left_behind():
    variables = dict(os.environ)
    check(add, 2, *vectors(), 100, BLOCK=64)
    assert dict(os.environ) == variables
    with pytest.raises(RuntimeError, match="0 active drivers"):
        add[(2,)](*vectors(), 100, BLOCK=64)


def test_a_finding_points_at_the_python_line_and_fills_nothing():
    x, y, out = vectors()
    with pytest.raises(tilecheck.Finding) as raised:
        launch(add, 2, x, y, out[:99], 100, BLOCK=64)
    result = raised.value.result
    assert (result.kind, result.file, result.line) == ("out-of-bounds", kernels.__file__, 10)
    assert "tl.store(out + offsets, total, mask=inside)" in result.text
    assert "arg2" not in result.text and not out.any()


def test_a_pass_that_miscompiles_is_named(monkeypatch, tmp_path):
    make_ttgir = nvidia.CUDABackend.make_ttgir

    def subtracting(module, *rest):
        (tmp_path / "wrong.ttir").write_text(str(module).replace("arith.addf", "arith.subf"))
        wrong = triton._C.libtriton.ir.parse_mlir_module(str(tmp_path / "wrong.ttir"), module.context)
        wrong.context = module.context
        return make_ttgir(wrong, *rest)

    monkeypatch.setattr(nvidia.CUDABackend, "make_ttgir", staticmethod(subtracting))
    with pytest.raises(tilecheck.Finding) as raised:
        check(add, 1, *vectors(), 100, BLOCK=128)
    # The change falls between the last pass on Triton IR and the next dump.
    assert raised.value.result.guilty.name == "triton-loop-unroll"
    assert (raised.value.result.verdict, raised.value.result.line) == ("differs", 10)


def test_a_saved_launch_is_specialised_and_replays(tmp_path):
    x, y, out = vectors(2)
    save(tmp_path / "case", add, (1,), x[1:], y, out, 1, BLOCK=16, gpu="sm_80")
    # The misaligned pointer has no promise, and the integer 1 became a constant.
    header = next(line for line in (tmp_path / "case/program.mlir").open() if "tt.func" in line)
    assert (header.count("!tt.ptr"), header.count("tt.divisibility")) == (3, 2)
    assert json.loads((tmp_path / "case/case.json").read_text())["args"] == ["arg0.npy", "arg1.npy", "arg2.npy"]
    assert tilecheck.run(tmp_path / "case").outputs["arg2"][0] == x[1] + y[0]
    assert tilecheck.diff(tmp_path / "case", log=tmp_path / "case/passes.log.gz").verdict == "identical"
    with pytest.raises(tilecheck.Error, match="exists already"):
        save(tmp_path / "case", add, (1,), x[1:], y, out, 1, BLOCK=16, gpu="sm_80")


def test_strided_views_keep_what_lies_between_their_elements():
    source, whole = torch.randn(8, 4).to(torch.bfloat16).T, torch.zeros(5, 20, dtype=torch.bfloat16)
    target, expected = whole[1:, 2:18:2], whole.clone()
    expected[1:, 2:18:2] = source
    result = launch(kernels.copy_rows, 1, source, target, source.stride(), target.stride(), ROWS=4, COLUMNS=8)
    assert torch.equal(whole, expected) and torch.equal(result.outputs["target"], source)


def test_numpy_arrays():
    x, y, out = (tensor.numpy() for tensor in vectors())
    assert np.array_equal(launch(add, 2, x, y, out, 100, BLOCK=64).outputs["out"], x + y)
    assert np.array_equal(out, x + y)
    with pytest.raises(tilecheck.Error, match="x has a negative stride"):
        launch(add, 2, x.repeat(2)[4::-1], y, out, 100, BLOCK=64)
    frozen = np.frombuffer(bytes(400), np.float32)
    with pytest.raises(tilecheck.Error, match="out, which is read-only"):
        launch(add, 2, x, y, frozen, 100, BLOCK=64)


def test_a_store_is_seen_through_an_alias():
    words, out = torch.zeros(8, dtype=torch.int32), torch.zeros(1, dtype=torch.int32)
    launch(kernels.store_then_load, 1, words[4:], words.view(torch.uint8)[16:], out)
    assert out.item() == 7 and words.tolist() == [0, 0, 0, 0, 7, 0, 0, 0]


def test_in_place_is_fine_but_a_shifted_alias_races():
    x, y, _ = vectors(104)
    expected = x + y
    launch(add, 2, x[:100], y, x, 100, BLOCK=64)
    assert torch.equal(x[:100], expected[:100])
    with pytest.raises(tilecheck.Finding, match=r"undefined \(race\)"):
        check(add, 2, x[4:], y, x, 100, BLOCK=64)


def test_masked_lanes_are_unspecified_unless_asked():
    x, out = torch.ones(10), torch.zeros(1)
    with pytest.raises(tilecheck.Finding, match="poison"):
        check(kernels.total, 1, x, out, 10, BLOCK=16)
    assert check(kernels.total, 1, x, out, 10, BLOCK=16, zero_masked_loads=True).outputs["out"] == 10


@pytest.mark.parametrize("gpu", ["sm_80", "sm_90"])
def test_tensor_descriptors(gpu):
    a, b, c = torch.randn(40, 64).half(), torch.randn(64, 16).half(), torch.zeros(40, 16)
    descriptors = [TensorDescriptor.from_tensor(tensor, [16, 16]) for tensor in (a, b, c)]
    launch(kernels.matmul, (3, 1), *descriptors, 64, BLOCK=16, gpu=gpu)
    torch.testing.assert_close(c, a.float() @ b.float(), atol=1e-4, rtol=1e-4)
    with pytest.raises(tilecheck.Unchecked, match="a and b overlap"):
        check(kernels.matmul, 1, descriptors[0], descriptors[0], descriptors[2], 64, BLOCK=16, gpu=gpu)


def test_every_tuned_configuration_is_checked_and_one_takes_effect():
    x = torch.zeros(96)
    launch(kernels.increment, blocks_of(96), x, 96, 64)
    assert torch.equal(x, torch.ones(96)) and kernels.increment.cache == {}
    with pytest.raises(tilecheck.Finding, match="BLOCK=64"):
        check(kernels.increment, blocks_of(96), x, 96, 32)


def test_what_cannot_be_checked_raises():
    out = torch.zeros(1)
    with pytest.raises(tilecheck.Unchecked, match="clock"):
        launch(kernels.read_clock, 1, out)
    with pytest.raises(tilecheck.Unchecked, match="pointers from integers"):
        launch(kernels.follow, 1, torch.tensor([4096]), out)
    with pytest.raises(tilecheck.Unchecked, match="the grid is empty"):
        check(add, 0, *vectors(), 100, BLOCK=64)


def test_bad_input():
    with pytest.raises(tilecheck.Error, match="choose one of sm_80"):
        check(add, 2, *vectors(), 100, BLOCK=64, gpu="H100")
    with pytest.raises(tilecheck.Error, match="not a @triton.jit kernel"):
        check(add.fn, 2, *vectors(), 100, BLOCK=64)
    with pytest.raises(triton.CompilationError, match="power of 2"):
        check(add, 2, *vectors(), 100, BLOCK=50)
