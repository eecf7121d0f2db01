"""What tilecheck does to users' files and processes, and what it says of files in other formats."""

import bz2
import gzip
import json
import lzma
import os
import resource
import signal
import subprocess
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

DOUBLE = "func.func @main(%a: i32) -> i32 {\n  %r = arith.addi %a, %a : i32\n  return %r : i32\n}\n"
SQUARE = DOUBLE.replace("addi", "muli")


@pytest.fixture
def pair(tilecheck):
    return "diff", tilecheck.write("before.mlir", DOUBLE), tilecheck.write("after.mlir", SQUARE)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("flag", ["--html", "--junit"])
def test_a_report_never_overwrites_a_program(tilecheck, pair, flag):
    assert "no earlier report" in tilecheck.refuse("diff", flag, *pair[1:])
    assert (tilecheck.folder / "before.mlir").read_text() == DOUBLE


def test_a_report_replaces_an_earlier_one_whatever_its_name(tilecheck, pair):
    assert [tilecheck(*pair, "--html", "page").returncode for _ in range(2)] == [1, 1]


def test_a_report_goes_through_a_link_and_keeps_the_mode(tilecheck, pair):
    real = tilecheck.folder / tilecheck.write("real.html", "old")
    real.chmod(0o600)
    (tilecheck.folder / "link.html").symlink_to("real.html")
    tilecheck(*pair, "--html", "link.html")
    assert (tilecheck.folder / "link.html").is_symlink()
    assert real.read_text().startswith("<!DOCTYPE") and real.stat().st_mode & 0o777 == 0o600


def test_a_report_goes_into_a_pipe(tilecheck, pair):
    pipe = tilecheck.folder / "pipe"
    os.mkfifo(pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    reader.start()
    tilecheck(*pair, "--junit", "pipe")
    assert pipe.is_fifo()
    reader.join()
    assert "<failure" in received[0]


def test_a_dash_is_standard_output(tilecheck, pair):
    done = tilecheck(*pair, "--junit", "-")
    assert done.stdout.startswith("<?xml") and done.stdout.endswith(">\n") and "1 differs" in done.stderr
    assert not (tilecheck.folder / "-").exists()
    assert "only one" in tilecheck.refuse(*pair, "--junit", "-", "--html", "-")


def fill_the_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))


def test_a_save_that_fails_keeps_the_earlier_finding(tilecheck, pair):
    tilecheck(*pair, "--save", "kept")
    earlier = contents(tilecheck.folder / "kept")
    large = [
        tilecheck.write(f"large{i}.mlir", text.replace("i32", "tensor<65536xi32>"))
        for i, text in enumerate((DOUBLE, SQUARE))
    ]
    done = tilecheck("diff", *large, "--save", "kept", preexec_fn=fill_the_disk)
    assert "File too large" in done.stdout + done.stderr
    assert contents(tilecheck.folder / "kept") == earlier


def test_a_save_leaves_nothing_of_the_earlier_finding(tilecheck, pair):
    arrays = [
        tilecheck.write(f"array{i}.mlir", text.replace("i32", "tensor<4xi32>"))
        for i, text in enumerate((DOUBLE, SQUARE))
    ]
    tilecheck("diff", *arrays, "--save", "kept[1]")
    tilecheck.write("kept[1]/notes.txt", "mine")
    tilecheck(*pair, "--save", "kept[1]")
    assert contents(tilecheck.folder / "kept[1]").keys() == {"program.mlir", "after.mlir", "case.json", "notes.txt"}


def copies(count):
    return (
        f"func.func @main(%a: i32) -> ({', '.join(['i32'] * count)}) {{"
        f" return {', '.join(['%a'] * count)} : {', '.join(['i32'] * count)} }}"
    )


def test_stale_results_go_and_other_files_stay(tilecheck):
    tilecheck("run", tilecheck.write("many.mlir", copies(12)), "--arg", 1, "--out", "out")
    tilecheck.write("out/arg0.npy", "an input")
    tilecheck.write("out/result0_v2.npy", "a copy")
    tilecheck("run", tilecheck.write("one.mlir", copies(1)), "--arg", 2, "--out", "out")
    assert contents(tilecheck.folder / "out").keys() == {"result0.npy", "arg0.npy", "result0_v2.npy"}


def test_runs_into_one_folder_do_not_mix(tilecheck):
    program = tilecheck.write("many.mlir", copies(100))
    with ThreadPoolExecutor(8) as pool:
        runs = list(pool.map(lambda value: tilecheck("run", program, "--arg", value, "--out", "out"), range(8)))
    assert {done.returncode for done in runs} == {0}
    results = contents(tilecheck.folder / "out")
    assert len(results) == 100 and len(set(results.values())) == 1


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process_id):
    try:
        return "State:\tZ" in Path(f"/proc/{process_id}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_command_and_its_children_end_with_tilecheck(tilecheck, pair, number):
    command = "sh -c 'echo $$ >id.new; mv id.new id; exec sleep 100'; true"
    with subprocess.Popen(["tilecheck", *pair[:2], "--with", command], cwd=tilecheck.folder) as process:
        wait_until((tilecheck.folder / "id").exists)
        process.send_signal(number)
    wait_until(lambda: has_ended(int((tilecheck.folder / "id").read_text())))


def identity(tilecheck, element):
    array = f"tensor<4x{element}>"
    return tilecheck.write("identity.mlir", f"func.func @f(%a: {array}) -> {array} {{ return %a : {array} }}")


def test_any_byte_but_zero_is_true(tilecheck):
    done = tilecheck("run", identity(tilecheck, "i1"), *tilecheck.args(np.int8([0, 2, 4, -128])))
    assert "[0, 1, 1, 1]" in done.stdout


def test_a_byte_must_fit_its_element(tilecheck):
    program = identity(tilecheck, "i4")
    assert "[-8, 7, -1, 0]" in tilecheck("run", program, *tilecheck.args(np.int8([-8, 7, 15, 0]))).stdout
    assert "element 2 is 16" in tilecheck.refuse("run", program, *tilecheck.args(np.int8([0, 1, 16, 0])))


@pytest.mark.parametrize(
    ("description", "meant"),
    [
        ({"arguments": [21]}, "args"),
        ({"args": [21], "entyr": "main"}, "entry"),
        ({"args": [21], "tags": ["mine"], "summary": "mine too"}, None),
    ],
)
@pytest.mark.parametrize("command", ["run", "diff"])
def test_a_misspelt_key_gets_a_warning(tilecheck, command, description, meant):
    tilecheck.write("program.mlir", DOUBLE)
    tilecheck.write("case.json", json.dumps(description))
    done = tilecheck(command, ".")
    assert done.returncode == 0
    assert f'did you mean "{meant}"' in done.stderr if meant else done.stderr == ""


@pytest.mark.parametrize(("compress", "name"), [(lzma.compress, "xz"), (bz2.compress, "bzip2")])
def test_a_compressed_log_is_named(tilecheck, compress, name):
    (tilecheck.folder / "log").write_bytes(compress(b"text"))
    assert f"compressed with {name}" in tilecheck.refuse("diff", "--log", "log")


def test_other_containers_are_named(tilecheck):
    with zipfile.ZipFile(tilecheck.folder / "logs", "w") as archive:
        archive.writestr("log", "text")
    assert "zip archive" in tilecheck.refuse("diff", "--log", "logs")
    assert "notebook" in tilecheck.refuse("diff", "--log", tilecheck.write("book", json.dumps({"cells": []}, indent=1)))
    (tilecheck.folder / "program").write_bytes(gzip.compress(DOUBLE.encode()))
    assert "gunzip" in tilecheck.refuse("run", "program")


def test_a_log_or_markdown_in_place_of_a_program_is_named(tilecheck):
    log = f"// -----// IR Dump After CSE (cse) //----- //\nmodule {{\n{DOUBLE}}}\n" * 2
    assert "diff --log" in tilecheck.refuse("diff", tilecheck.write("passes.log", log))
    assert "diff --log" in tilecheck.refuse("run", tilecheck.write("noisy.log", "Compiling...\n" + log))
    assert "Markdown" in tilecheck.refuse("run", tilecheck.write("report.md", f"It fails:\n```mlir\n{DOUBLE}```\n"))


def test_a_programs_text_carries_no_escape_codes(tilecheck):
    program = r"""func.func @main() {
      vector.print str "printed\1B[31m"
      %no = arith.constant false
      cf.assert %no, "failed\1B[2J"
      return
    }"""
    done = tilecheck("run", tilecheck.write("program.mlir", program))
    assert "failed [2J" in done.stdout and "printed [31m" in done.stderr
    assert " [1m" in tilecheck("run", "program.mlir", "--entry", "\x1b[1m").stderr


def test_reports_are_written_after_the_reader_has_left(tilecheck, pair):
    reading, writing = os.pipe()
    os.close(reading)
    command = ["tilecheck", *pair, "--junit", "report.xml"]
    subprocess.run(command, stdout=writing, cwd=tilecheck.folder, check=False)
    os.close(writing)
    assert "<failure" in (tilecheck.folder / "report.xml").read_text()


@pytest.mark.parametrize("name", ["../secret.npy", "inner/../../secret.npy", "link.npy", "link{rank}.npy", "secret"])
def test_a_case_reads_only_its_own_folder(tilecheck, name):
    case = tilecheck.folder / "case"
    (case / "inner").mkdir(parents=True)
    (tilecheck.folder / identity(tilecheck, "i32")).rename(case / "program.mlir")
    np.save(tilecheck.folder / "secret.npy", np.int32([1, 2, 3, 4]))
    (tilecheck.folder / "secret").symlink_to("secret.npy")
    (case / "link.npy").symlink_to("../secret.npy")
    (case / "link0.npy").symlink_to("../secret.npy")
    tilecheck.write("case/case.json", json.dumps({"args": [name]}))
    assert ("case/secret: " if name == "secret" else "out of the case's folder") in tilecheck.refuse("run", "case")


def test_a_case_may_be_a_folder_of_links(tilecheck):
    (tilecheck.folder / "case").mkdir()
    for file in tilecheck.example.iterdir():
        (tilecheck.folder / "case" / file.name).symlink_to(file)
    assert tilecheck.json("run", "case")["verdict"] == "ok"


def test_temporary_findings_do_not_pile_up(tilecheck, pair):
    root = tilecheck.folder / "tmp"
    others = {root / "tilecheck-failure-AbCdEf", root / "mine"}
    for age, folder in enumerate([*(root / f"tilecheck-failure-{i:016x}" for i in range(120)), *others]):
        folder.mkdir(parents=True)
        os.utime(folder, (1000 - age, 1000 - age))
    runs = [tilecheck(*pair, "--json", env={**os.environ, "TMPDIR": str(root)}) for _ in range(2)]
    (replay,) = {json.loads(done.stdout)["replay"] for done in runs}
    assert tilecheck(*replay.split()[1:]).returncode == 1
    left = set(root.iterdir())
    assert len(left) == 102 and others | {root / f"tilecheck-failure-{98:016x}"} <= left


def interrupt(tilecheck, words, number):
    """Sends the signal once a command has made the file `waiting`, and gives what tilecheck printed."""
    root = tilecheck.folder / "tmp"
    root.mkdir()
    with subprocess.Popen(
        ["tilecheck", *words],
        cwd=tilecheck.folder,
        env={**os.environ, "TMPDIR": str(root)},
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        wait_until((tilecheck.folder / "waiting").exists)
        process.send_signal(number)
        printed = process.communicate(timeout=60)[0]
    assert process.returncode == -number and not list(root.iterdir())
    return printed


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_reduction_keeps_what_it_had_reached(tilecheck, number):
    program = tilecheck.write("program.mlir", DOUBLE.replace("  return", "  %dead = arith.xori %a, %r : i32\n  return"))
    # The first program without the dead op is still compiled, and the one after it hangs.
    script = """text=$(cat)
    if [ -e small ]; then touch waiting; exec sleep 100; fi
    case $text in *xori*) ;; *addi*) [ $# = 0 ] && touch small ;; esac
    echo "$text" | sed s/addi/muli/"""
    command = f"sh {tilecheck.write('compiler', script)}"
    printed = interrupt(tilecheck, ["reduce", program, "--with", command, "--arg", "3"], number)
    assert "until it was interrupted" in printed
    assert contents(tilecheck.folder / "reduced").keys() == {"program.mlir", "after.mlir", "case.json", "report.md"}
    assert tilecheck.json("diff", "reduced")["verdict"] == "differs"


def test_an_interrupted_sweep_leaves_no_folder(tilecheck):
    tool = tilecheck.folder / tilecheck.write("slow-opt", "#!/bin/sh\ntouch waiting\nexec sleep 100\n")
    tool.chmod(0o755)
    test = tilecheck.write("test.mlir", f"// RUN: {tool} %s\n{DOUBLE}")
    assert interrupt(tilecheck, ["lit", test], signal.SIGINT) == ""


def test_running_out_of_memory_is_a_verdict(tilecheck):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (64 << 20, 64 << 20))

    if tilecheck("--version", preexec_fn=limit).returncode != 0:
        pytest.skip("a sanitizer needs more memory than that to start")
    program = tilecheck.write("long.mlir", DOUBLE.replace("  return", "  arith.addi %a, %a : i32\n" * 10**6 + "return"))
    done = tilecheck("run", program, "--json", preexec_fn=limit)
    assert (done.returncode, json.loads(done.stdout)["kind"]) == (3, "memory-limit")
    assert "ran out of memory" in done.stderr


def test_a_carriage_return_still_parts_words_in_text_that_is_passed_through(tilecheck):
    program = tilecheck.write("program.mlir", DOUBLE.replace("arith.addi", "arith.\raddi"))
    assert "arith. addi" in tilecheck("opt", program).stdout
