"""The commands as a user meets them: bad input, output files, help and goldens."""

import json
import os
import resource
import shutil
import signal
from xml.etree import ElementTree

import numpy as np
import pytest

ROWS = np.zeros((4, 50), np.float32)


def example_with(tilecheck, *values):
    return [tilecheck.example / "program.mlir", "--grid", 4, *tilecheck.args(*values)]


@pytest.fixture(params=[["run", "--out", "out"], ["diff", "--junit", "out"]], ids=["run", "diff"])
def refuse(request, tilecheck):
    yield lambda *words: tilecheck.refuse(*request.param, *words)
    assert not list(tilecheck.folder.glob("out*"))


@pytest.mark.parametrize("length", [100, 700, 1500])
def test_truncated_text(tilecheck, refuse, length):
    text = (tilecheck.example / "program.mlir").read_text()[:length]
    place, _, caret = refuse(tilecheck.write("cut.mlir", text)).splitlines()
    assert place.startswith("cut.mlir:")
    assert caret.strip() == "^"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ((ROWS, ROWS), "2 --arg given, but @softmax takes 3: (!tt.ptr<f32>, !tt.ptr<f32>, i32)"),
        ((ROWS, ROWS, 1, 1), "4 --arg given"),
        ((ROWS, ROWS.astype(float), 50), "in1.npy: error: arg1 of @softmax is !tt.ptr<f32>: the array holds float64"),
        ((ROWS, "absent.npy", 50), "absent.npy: error: arg1 of @softmax is !tt.ptr<f32>: cannot open"),
        ((ROWS, 7, 50), "takes a .npy file, not the number 7"),
        ((ROWS, ROWS, 1.5), "arg2 of @softmax is i32: '1.5' is not a number that it can hold"),
        ((ROWS, ROWS, 2**32), "not a number that it can hold"),
        ((ROWS, ROWS, -(2**31) - 1), "not a number that it can hold"),
    ],
)
def test_wrong_arguments(tilecheck, refuse, values, message):
    assert message in refuse(*example_with(tilecheck, *values))


def test_wrong_shape(tilecheck, refuse):
    program = tilecheck.write("p.mlir", "func.func @f(%x: tensor<?x5xf32>) { return }")
    assert "is tensor<?x5xf32>: the array is 4x50xf32" in refuse(program, *tilecheck.args(ROWS))


def test_missing_program(refuse):
    assert refuse("absent.mlir").startswith("absent.mlir: error: cannot open")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--entry", "softmix"], "did you mean 'softmax'?"),
        (["--thread", "2"], "did you mean --threads?"),
        (["--threads", "0"], "--threads takes a whole number from 1"),
        (["--grid", "1,2,3,4"], "--grid takes one to three"),
        (["--grid", "4,"], "--grid takes one to three"),
        (["--grid", "1", "--grid=2"], "--grid is given twice"),
        (["--grid"], "--grid needs a value"),
        (["--on", "tpu"], "not 'tpu'"),
    ],
)
def test_wrong_flags(tilecheck, refuse, words, message):
    assert message in refuse(tilecheck.example, *words)


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2}', '{"grid": [0]}', '{"args": [null]}', '{"entry": 1}'])
def test_wrong_case_file(tilecheck, refuse, text):
    tilecheck.write("case.json", text)
    assert refuse(".").startswith("./case.json:")


def test_help(tilecheck):
    assert "did you mean 'diff'?" in tilecheck.refuse("dif")
    assert tilecheck("--version").stdout.startswith("tilecheck 0.")
    assert tilecheck().returncode == 2
    for command in ("run", "diff", "opt", "golden"):
        assert f"\n  {command} " in tilecheck("--help").stdout
        assert f"Examples:\n  tilecheck {command} " in tilecheck(command, "--help").stdout


@pytest.mark.parametrize("target", ["interpreter", "cpu"])
def test_example_agrees_with_numpy(tilecheck, target):
    assert tilecheck.json("run", tilecheck.example, "--on", target, "--out", "a/b", "--repeat", 2)["seconds"] > 0
    powers = np.exp(np.load(tilecheck.example / "scores.npy").astype(float))
    expected = powers / powers.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(np.load(tilecheck.folder / "a/b/arg1.npy"), expected, rtol=1e-6)


def test_reading_one_element_past_a_buffer(tilecheck):
    words = example_with(tilecheck, ROWS.ravel()[:-1], ROWS, 50)
    report = tilecheck.json("run", *words, "--out", "out")
    assert (report["verdict"], report["kind"]) == ("undefined", "out-of-bounds")
    assert "program.mlir:14:" in report["message"]
    assert not (tilecheck.folder / "out").exists()
    report = tilecheck.json("diff", *words)
    assert (report["verdict"], report["kind"], report["guilty"]) == ("undefined", "out-of-bounds", None)


def test_masked_load_names_its_flag(tilecheck):
    text = (tilecheck.example / "program.mlir").read_text().replace("%inside, %minus_infinity", "%inside")
    words = ["run", tilecheck.write("p.mlir", text), *tilecheck.args(ROWS, ROWS, 50)]
    assert "--zero-masked-loads" in tilecheck.json(*words)["message"]
    assert tilecheck.json(*words, "--zero-masked-loads")["verdict"] == "ok"


def test_a_full_disk_leaves_no_output(tilecheck):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    words = example_with(tilecheck, ROWS, np.zeros(1000, np.float32), 50)
    done = tilecheck("run", *words, "--out", "out", preexec_fn=limit_file_size)
    assert done.returncode == 2
    assert done.stderr.startswith("out/arg1.npy: error: cannot write")
    assert not list((tilecheck.folder / "out").iterdir())


def test_paths_under_bazel_run_are_the_callers(tilecheck):
    runfiles = tilecheck.folder / "tilecheck.runfiles/tilecheck"
    runfiles.mkdir(parents=True)
    environment = {"PATH": os.environ["PATH"], "BUILD_WORKING_DIRECTORY": str(tilecheck.example.parent)}
    assert tilecheck("run", "softmax", cwd=runfiles, env=environment).returncode == 0


def test_standard_input_and_scalars(tilecheck):
    text = "func.func @f(%a: i8, %b: f32, %c: i1) -> (i8, f32, i1) { return %a, %b, %c : i8, f32, i1 }"
    done = tilecheck("run", "-", *tilecheck.args(255, "-1e-3", "true"), input=text)
    assert done.stdout == "result0 = [-1]\nresult1 = [-0.001]\nresult2 = [1]\nok\n"


def test_junit_has_a_case_for_each_pass(tilecheck):
    folder = shutil.copytree(tilecheck.example, tilecheck.folder / '<a & "b">')
    steps = tilecheck.json("diff", folder, "--junit", "test.xml")["steps"]
    cases = list(ElementTree.parse(tilecheck.folder / "test.xml").iter("testcase"))
    assert [case.get("name") for case in cases] == ["source"] + [f"{step['header']} {step['pass']}" for step in steps]
    assert cases[0].get("classname") == str(folder)


def test_goldens_move_only_when_asked(tilecheck):
    case = shutil.copytree(tilecheck.example, tilecheck.folder / "cases/suite/softmax", copy_function=shutil.copyfile)
    words = ["golden", "--cases", "cases"]
    golden = tilecheck.folder / "golden/suite/softmax.golden"
    assert tilecheck(*words).returncode == 1
    assert not golden.exists()
    assert tilecheck(*words, "--update").stdout.startswith("suite/softmax: new\n")
    assert tilecheck(*words).returncode == 0

    recorded = golden.read_bytes()
    description = json.loads((case / "case.json").read_text())
    (case / "case.json").write_text(json.dumps(description | {"grid": [3]}))
    done = tilecheck(*words, "suite/softmax")
    assert done.returncode == 1
    assert "arg1[3, 0] is 0, was 0.0" in done.stdout
    assert "50 of 200 elements moved" in done.stdout
    assert golden.read_bytes() == recorded

    golden.write_bytes(recorded[:-9])
    assert "damaged" in tilecheck(*words).stdout
    (case / "case.json").write_text(json.dumps(description | {"grid": [5]}))
    assert tilecheck(*words, "--update").returncode == 1
    assert golden.read_bytes() == recorded[:-9]


def test_hardware_is_the_last_step(tilecheck):
    steps = tilecheck.json("diff", tilecheck.example, "--passes", "cse", "--on", "cpu")["steps"]
    assert [(step["pass"], step["header"]) for step in steps] == [("cse", 1), ("cpu", None)]
    assert steps[1]["verdict"] in ("identical", "rounding")
    last = tilecheck.json("diff", tilecheck.example, "--on", "cuda")["steps"][-1]
    assert (last["pass"], last["verdict"]) == ("cuda", "unchecked")
    assert tilecheck.json("run", tilecheck.example, "--on", "cuda")["verdict"] == "unchecked"


def test_llvm_ir(tilecheck):
    assert "\ndefine " in tilecheck("opt", tilecheck.example, "--emit", "llvm").stdout
    assert tilecheck("opt", tilecheck.example, "--emit", "c").returncode == 2


def test_a_saved_finding_replays(tilecheck):
    source = tilecheck.example / "program.mlir"
    after = tilecheck.write("wrong.mlir", source.read_text().replace("math.exp ", "math.exp2 "))
    found = tilecheck.json("diff", source, after, "--save", "saved")
    replayed = tilecheck.json("diff", "saved")
    assert (found["verdict"], replayed["verdict"]) == ("differs", "differs")
    assert found["input_sets"] > replayed["input_sets"] == 1
    assert found["message"].splitlines()[0] == replayed["message"].splitlines()[0]


def test_saving_overwrites_nothing_but_an_earlier_finding(tilecheck):
    case = shutil.copytree(tilecheck.example, tilecheck.folder / "mine", copy_function=shutil.copyfile)
    files = {file: file.read_bytes() for file in case.iterdir()}
    after = tilecheck.write("wrong.mlir", (case / "program.mlir").read_text().replace("math.exp ", "math.exp2 "))
    assert "new or empty folder" in tilecheck.refuse("diff", case, after, "--save", case)
    assert {file: file.read_bytes() for file in case.iterdir()} == files
    for _ in range(2):
        report = tilecheck.json("diff", case, after, "--save", "saved", "--step-limit", 99999)
        assert report["replay"] == "tilecheck diff saved --step-limit 99999"


def test_wrong_outputs_from_elsewhere_replay(tilecheck):
    after = (tilecheck.example / "program.mlir").read_text().replace("math.exp ", "math.exp2 ")
    assert tilecheck.json("diff", tilecheck.example, tilecheck.write("wrong.mlir", after), "--save", "saved")["guilty"]
    assert tilecheck("run", tilecheck.example, "--out", "out").returncode == 0
    np.save(tilecheck.folder / "out/arg1.npy", np.load(tilecheck.folder / "out/arg1.npy") + 1)
    found = tilecheck.json("diff", tilecheck.example, "--outputs", "out", "--save", "saved")
    assert not (tilecheck.folder / "saved/after.mlir").exists()
    assert tilecheck.json(*found["replay"].split()[1:])["message"].splitlines()[0] == found["message"].splitlines()[0]


def test_the_interpreter_takes_no_timeout(tilecheck):
    assert "--step-limit" in tilecheck.refuse("run", tilecheck.example, "--timeout", 5)
