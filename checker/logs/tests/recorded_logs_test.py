"""The logs of real miscompilations, and of correct pipelines, with their own inputs and with generated ones."""

import gzip
import json
from pathlib import Path

import pytest
from checking import tilecheck


def cases(suite):
    folders = sorted(file.parent for file in Path("conformance", suite).glob("*/case.json"))
    assert folders
    return pytest.mark.parametrize("folder", folders, ids=[folder.name for folder in folders])


def check(folder, inputs, save):
    case = json.loads((folder / "case.json").read_text())
    # A Triton log shows the input of its first pass, so those cases have no program.
    arguments = [*folder.glob("program.mlir"), "--log", *folder.glob("passes.log*"), "--entry", case["entry"]]
    arguments += [word for ptx in folder.glob("program.ptx") for word in ("--ptx", ptx)]
    if inputs == "given":
        if "grid" in case:
            arguments += ["--grid", ",".join(map(str, case["grid"]))]
        for argument in case["args"]:
            arguments += ["--arg", folder / argument if isinstance(argument, str) else argument]
    return case, tilecheck("diff", *arguments, "--save", save)


@pytest.mark.parametrize("inputs", ["given", "generated"])
@cases("logs/wrong")
def test_the_guilty_pass_is_blamed_and_the_failure_replays(folder, inputs, tmp_path):
    case, report = check(folder, inputs, tmp_path / "failure")
    assert report["guilty"] == {"pass": case["guilty"]["pass"], "header": case["guilty"]["header"]}
    replay = tilecheck("diff", tmp_path / "failure")
    assert replay["verdict"] == report["verdict"]


@pytest.mark.parametrize("inputs", ["given", "generated"])
@cases("logs/right")
def test_a_correct_pipeline_is_checked_to_its_end(folder, inputs, tmp_path):
    case, report = check(folder, inputs, tmp_path / "failure")
    if inputs == "generated" and "latent" in case:
        assert report["guilty"]["pass"] == case["latent"]
        return
    assert report["verdict"] in ("identical", "rounding")
    reasons = {step["message"] for step in report["steps"] if step["verdict"] == "skipped"}
    assert reasons <= {"the log lacks its output"}


def triton_log(case):
    return gzip.decompress(Path("conformance", case, "passes.log.gz").read_bytes())


def test_triton_kernels_of_one_name_are_checked_apart():
    good = triton_log("logs/right/softmax")
    bad = triton_log("logs/wrong/planted_row_mask")
    headers = good.count(b"// IR Dump")
    report = tilecheck("diff", "--log", "-", stdin=good + good[: len(good) // 2] + good)
    assert report["guilty"] is None
    report = tilecheck("diff", "--log", "-", stdin=good + bad)
    assert report["guilty"] == {"pass": "tritongpu-coalesce", "header": headers + 19}


def test_with_turns_on_the_dumps_of_a_triton_script():
    log = "conformance/logs/right/vec_add_v31/passes.log.gz"
    script = f'[ "$MLIR_ENABLE_DUMP$TRITON_ALWAYS_COMPILE" = 11 ] && gzip -dc {log} >&2'
    assert tilecheck("diff", "--with", script)["verdict"] == "identical"
    assert tilecheck("diff", "--with", script + "; exit 1")["verdict"] == "unchecked"
