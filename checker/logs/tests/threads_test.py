"""Triton's logs below tile level, with faults planted in the LLVM dialect and in the PTX."""

import gzip
import json
import re
from pathlib import Path

import pytest
from checking import tilecheck, write

CASES = Path("conformance/logs/right")


def read(case):
    return gzip.decompress((CASES / case / "passes.log.gz").read_bytes()).decode(), (
        CASES / case / "program.ptx"
    ).read_text()


def inputs_of(case):
    launch = json.loads((CASES / case / "case.json").read_text())
    values = [CASES / case / value if isinstance(value, str) else value for value in launch["args"]]
    return ["--grid", ",".join(map(str, launch["grid"])), *(word for value in values for word in ("--arg", value))]


def check(folder, case, edit_log=str, edit_ptx=str):
    log, ptx = read(case)
    assert (edit_log(log), edit_ptx(ptx)) != (log, ptx)
    files = ["--log", write(folder / "log", edit_log(log)), "--ptx", write(folder / "ptx", edit_ptx(ptx))]
    return tilecheck("diff", *files, *inputs_of(case), "--save", folder / "finding")


def without(pattern):
    return lambda text: re.sub(rf"(?m)^\s*{pattern}.*\n", "", text)


def test_a_race_on_shared_memory_has_suspects_from_its_allocation_on(tmp_path):
    report = check(tmp_path, "row_sums_sm80", without(r"nvvm\.barrier"))
    assert (report["guilty"]["pass"], report["kind"]) == ("convert-triton-gpu-to-llvm", "race")
    assert report["guilty"]["since"]["pass"].startswith("allocate-shared-memory")


@pytest.mark.parametrize(
    ("case", "edit", "verdict"),
    [
        ("row_sums_sm80", without(r"bar\.sync"), "undefined"),
        ("row_sums_sm80", lambda ptx: ptx.replace(", 8, 31, -1", ", 16, 31, -1"), "differs"),
        ("row_sums_sm80", lambda ptx: ptx.replace("add.f32", "add.rz.f32"), "rounding"),
        ("tile_product_sm80", lambda ptx: ptx.replace(".trans", ""), "differs"),
        ("tile_product_sm80", without(r"cp\.async\.wait_group"), "undefined"),
        ("tile_product_sm90", without(r"wgmma\.wait_group"), "undefined"),
        ("tile_product_sm90", without(r".*mbarrier\.arrive"), "undefined"),
    ],
)
def test_the_ptx_is_a_step_of_its_own(tmp_path, case, edit, verdict):
    report = check(tmp_path, case, edit_ptx=edit)
    assert (report["steps"][-1]["pass"], report["steps"][-1]["header"], report["verdict"]) == ("ptx", None, verdict)
    if verdict != "rounding":
        assert report["guilty"]["pass"] == "ptx"
        assert tilecheck("diff", tmp_path / "finding")["verdict"] == verdict


def test_an_approximate_division_for_a_precise_one_is_found_though_no_bit_moves(tmp_path):
    report = check(tmp_path, "row_sums_sm80", lambda log: log.replace("nvvm.div.rn.f", "nvvm.div.full"))
    assert report["guilty"]["pass"] == "convert-triton-gpu-to-llvm" and "precision was lost" in report["message"]


def test_ptx_of_another_kernel_is_not_passed_over(tmp_path):
    report = check(tmp_path, "row_sums_sm80", edit_ptx=lambda _: read("tile_product_sm80")[1])
    assert report["verdict"] == "unchecked" and "there is no function 'row_sums'" in report["message"]


def test_with_finds_each_kernels_ptx_among_what_the_script_prints(tmp_path):
    log, ptx = read("row_sums_sm80")
    heading = "// -----// NVPTX Dump //----- //\n"
    write(tmp_path / "log", log)
    write(tmp_path / "right", heading + ptx + "\ndone {\n")
    write(tmp_path / "wrong", heading + without(r"bar\.sync")(ptx) + "\n..\n")
    script = f'cd {tmp_path}; [ "$NVPTX_ENABLE_DUMP" ] && cat log >&2 && cat right && cat log >&2 && cat wrong'
    report = tilecheck("diff", "--with", script, *inputs_of("row_sums_sm80"))
    first, second = (step["verdict"] for step in report["steps"] if step["pass"] == "ptx")
    assert first in ("identical", "rounding") and second == "undefined"


def test_a_race_that_the_author_left_blames_no_pass():
    folder = CASES.parent / "racing/shift_in_place"
    report = tilecheck("diff", "--log", folder / "passes.log.gz", *inputs_of("../racing/shift_in_place"))
    assert (report["verdict"], report["kind"], report["guilty"]) == ("undefined", "race", None)


def test_run_finds_that_race_by_the_layouts(tmp_path):
    text = (CASES.parent / "racing/shift_in_place/program.ttgir").read_text()
    inputs = inputs_of("../racing/shift_in_place")
    assert tilecheck("run", "-", *inputs, stdin=text.encode())["kind"] == "race"
    ordered = text.replace("    tt.store", "    gpu.barrier\n    tt.store")
    assert tilecheck("run", "-", *inputs, stdin=ordered.encode())["verdict"] == "ok"
