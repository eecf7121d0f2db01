"""The default pipeline as a whole: its fallback path, and the honesty of its declarations."""

import json
import subprocess
from pathlib import Path

import pytest

SUITES = Path("conformance/suites")
COMPILED_KERNELS = [
    path.parent
    for path in sorted(SUITES.glob("triton/*/case.json"))
    if "inline_asm" not in (path.parent / "program.mlir").read_text()
]
# Between them, these give each pass something to do.
AUDITED = [
    "triton/blockptr_pad",
    "triton/libdevice_f32",
    "triton/complex_mul_split_join",
    "triton/matmul_i8",
    "tensor/matmul_bias_relu",
    "tensor/softmax_op",
    "tensor/concat_generate_from_elements",
    "tensor/vector_shuffles",
    "tensor/affine_triangular",
    "tensor/vector_reductions",
    "tensor/forall_tiles",
]


def order(*arguments):
    done = subprocess.run(["tilecheck", "order", *map(str, arguments)], capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.fixture(scope="module")
def default_passes():
    report = subprocess.check_output(["tilecheck", "diff", SUITES / "triton/vec_add", "--json"], text=True)
    return [step["pass"] for step in json.loads(report)["steps"]]


@pytest.mark.parametrize("case", COMPILED_KERNELS, ids=lambda path: path.name)
def test_the_fallback_gives_the_same_results(diff, default_passes, case):
    passes = ",".join(default_passes).replace("structure-accesses", "structure-accesses{force-fallback}")
    assert diff(case, "--passes", passes, "--on", "cpu")["verdict"] in ("identical", "rounding")


@pytest.mark.parametrize("case", AUDITED)
def test_no_dependency_is_undeclared(case):
    assert order("--cases", SUITES / case) == (0, "no objection\ncases tried: 1\n")


@pytest.mark.parametrize(
    "case", ["tensor/softmax_op", "tensor/matmul_bias_relu", "tensor/matmul_f16_acc_f32", "triton/reduce_2d"]
)
def test_no_dependency_of_the_cuda_pipeline_is_undeclared(case):
    assert order("--passes", "cuda", "--cases", SUITES / case) == (0, "no objection\ncases tried: 1\n")


def test_a_harmless_move_meets_no_objection():
    assert order("licm", "carry-offsets", "--cases", SUITES / "triton/matmul_i8") == (
        0,
        "no objection\ncases tried: 1\n",
    )


def test_composites_must_follow_the_conversion_that_makes_them():
    code, output = order("lower-composites", "triton-to-tile", "--cases", SUITES / "triton")
    assert code == 1
    assert "lower-composites (pass" in output
    assert "is left at the end, and breaks the property" in output
    assert "  declared: " in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cse"], "order takes two passes, or none"),
        (["inline", "cse", "--passes", "inline,cse"], "no pass 'inline' after a pass 'cse'"),
        (["--cases", "no/such/folder"], "cannot list this folder"),
    ],
)
def test_bad_usage(arguments, message):
    code, output = order(*arguments)
    assert code == 2
    assert message in output
