"""Runs the examples of a Markdown page, so that the manual cannot drift from the product."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

FENCE = re.compile(r"^```(?P<info>[^\n]*)\n(?P<body>.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_TITLE = re.compile(r'title="([^"]+)"')
END_OF_COMMAND = "=== the command ended with"


@dataclass
class Example:
    line: int
    command: str
    expected: list[str] = field(default_factory=list)


def read_console(body: str, first_line: int) -> list[Example]:
    examples: list[Example] = []
    for line, text in enumerate(body.splitlines(), first_line):
        if text.startswith("$ "):
            examples.append(Example(line, text[2:]))
        elif not examples:
            raise ValueError(f"line {line}: a console block starts with `$ `")
        elif examples[-1].command.endswith("\\"):
            examples[-1].command += "\n" + text
        else:
            examples[-1].expected.append(text)
    return examples


def read_examples(page: Path) -> list[Example]:
    """Return the page's commands. A block with a title counts as a command that writes that file."""
    text = page.read_text()
    examples: list[Example] = []
    for block in FENCE.finditer(text):
        line = text.count("\n", 0, block.start("body")) + 1
        if title := FILE_TITLE.search(block["info"]):
            file = Path(title[1])
            folder, path, contents = (shlex.quote(str(word)) for word in (file.parent, file, block["body"]))
            examples.append(Example(line, f"mkdir -p {folder} && printf %s {contents} > {path}"))
        elif block["info"] == "console":
            examples += read_console(block["body"], line)
    return examples


def copy_workspace(source: Path, target: Path) -> None:
    """Copy the files, without the read-only mode that Bazel gives its outputs."""
    for folder, _, names in os.walk(source, followlinks=True):
        into = target / Path(folder).relative_to(source)
        into.mkdir(parents=True, exist_ok=True)
        for name in names:
            shutil.copyfile(Path(folder, name), into / name)
            (into / name).chmod(Path(folder, name).stat().st_mode | 0o200)


def objection(example: Example, output: str, status: int) -> str | None:
    expected = "\n".join(example.expected).strip("\n")
    if not doctest.OutputChecker().check_output(expected, output.strip("\n"), doctest.ELLIPSIS):
        return f"the page shows:\n{expected}\nbut it printed:\n{output}"
    if status != 0 and not expected.replace("...", "").strip():
        return f"it exited with {status}, and the page shows no failure:\n{output}"
    return None


def check_page(page: Path, folder: Path, environment: Mapping[str, str] | None = None) -> None:
    """Run the page's commands in one shell, which starts in `folder`. Raise at the first that the page misreports."""
    examples = read_examples(page)
    if not examples:
        raise AssertionError(f"{page} has no example")
    ending = f'status=$?; printf "\\n{END_OF_COMMAND} %d\\n" $status; (exit $status)\n'
    script = "exec 2>&1\n" + "".join(f"{example.command}\n{ending}" for example in examples)
    shell = ["bash", "-c", script]
    printed = subprocess.run(shell, cwd=folder, env=environment, input="", stdout=subprocess.PIPE, text=True).stdout
    results = re.findall(rf"(.*?)\n{END_OF_COMMAND} (\d+)\n", printed, re.DOTALL)
    for example, (output, status) in zip(examples, results, strict=False):
        if problem := objection(example, output, int(status)):
            raise AssertionError(f"{page}:{example.line}: $ {example.command}\n{problem}")
    if len(results) < len(examples):
        raise AssertionError(f"{page}:{examples[len(results)].line}: the shell ended here\n{printed}")
