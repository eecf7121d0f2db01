"""Help, suggestions, colour and completion."""

import contextlib
import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest


def tilecheck(*words):
    done = subprocess.run(["tilecheck", *words], capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


COMMANDS = re.findall(r"^  ([a-z]+)  +[A-Z]", tilecheck("--help"), re.MULTILINE)


def flags_of(command):
    return re.findall(r"^  (--[a-z-]+)", tilecheck(command, "--help"), re.MULTILINE)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_whose_flags_exist(command):
    examples = tilecheck(command, "--help").partition("Examples:\n")[2]
    assert examples.startswith(f"  tilecheck {command}")
    own_words = re.sub(r"'.*?'|<\(.*?\)", "", examples)
    assert set(re.findall(r" (--[a-z-]+)", own_words)) <= set(flags_of(command))


def test_version_is_the_headers():
    [version] = re.findall(r'#define TC_VERSION "(.*)"', Path("tools/api/tilecheck.h").read_text())
    assert tilecheck("--version") == f"tilecheck {version}\n"
    assert json.loads(tilecheck("--version", "--json"))["version"] == version


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("dif", "'diff'"),
        ("--verison", "'--version'"),
        ("diff examples/softmax --pases cse", "--passes"),
        ("diff examples/softmax --passes cse,canonicalise", "'canonicalize'"),
        ("opt examples/softmax --passes defualt", "'default'"),
        ("run examples/softmax --entry sofmax", "'softmax'"),
        ("order licn dce", "'licm'"),
    ],
)
def test_suggestions(words, meant):
    assert f"did you mean {meant}?" in tilecheck(*words.split())


def test_passes_are_listed_with_their_properties():
    catalogue = json.loads(tilecheck("passes", "--json"))
    passes = {entry["name"]: entry for entry in catalogue["passes"]}
    assert passes["fixed-point"]["options"] == {"max-rounds": "10"}
    assert passes["fixed-point"]["nests"] and not passes["dce"]["nests"]
    assert "no-tt" in passes["triton-to-tile"]["produces"]
    for pipeline in catalogue["pipelines"]:
        assert {re.split(r"[({]", stage)[0] for stage in pipeline["passes"]} & set(passes)


def on_terminal(command, typed="", **variables):
    outer, inner = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm", **variables}
    shown = b""
    with subprocess.Popen(command, env=environment, preexec_fn=lambda: os.login_tty(inner)):
        os.close(inner)
        # Reading fails once the other side has closed.
        with contextlib.suppress(OSError):
            while chunk := os.read(outer, 4096):
                shown += chunk
                if typed and b"ready>" in shown:
                    os.write(outer, typed.encode())
                    typed = ""
    os.close(outer)
    return shown.decode()


def test_colour_only_on_a_terminal_that_wants_it():
    words = ["diff", "examples/softmax", "--passes", "cse"]
    colour = re.compile(r"\x1b\[[0-9;]*m")
    assert "\x1b[32midentical: 1 step" in on_terminal(["tilecheck", *words])
    assert "\x1b" not in tilecheck(*words)
    assert not colour.search(on_terminal(["tilecheck", *words], NO_COLOR="1"))
    assert not colour.search(on_terminal(["tilecheck", *words, "--json"]))
    assert "\x1b" not in on_terminal(["tilecheck", *words], TERM="dumb")


COMPLETIONS = {
    "dif": "diff",
    "help gol": "help golden",
    "diff --allow": "diff --allow-unchecked",
    "diff --exact --jun": "diff --exact --junit",
    "opt --emit ll": "opt --emit llvm",
    "opt --emit=ll": "opt --emit=llvm",
    "opt --passes cse,canon": "opt --passes cse,canonicalize",
    "completion z": "completion zsh",
    "run examples/softmax/prog": "run examples/softmax/program.mlir",
    "diff --log examples/softmax/prog": "diff --log examples/softmax/program.mlir",
}


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_in_a_real_shell(shell, tmp_path):
    setup = "autoload -U compinit; compinit -u -D\n" if shell == "zsh" else ""
    setup += f"source <(tilecheck completion {shell})\nPS1='ready>'\n"
    setup += f'tilecheck() {{ echo "$*" >> {tmp_path}/completed; }}\n'
    (tmp_path / f".{shell}rc").write_text(setup)
    typed = "".join(f"tilecheck {start}\t\n" for start in COMPLETIONS) + "exit\n"
    on_terminal([shell, "-i"], typed, HOME=str(tmp_path))
    assert (tmp_path / "completed").read_text().splitlines() == list(COMPLETIONS.values())
