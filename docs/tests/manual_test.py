import re
import subprocess
from pathlib import Path

import pytest

from tools.build.console_blocks import check_page, copy_workspace

PAGES = [Path("README.md"), *sorted(Path("docs").rglob("*.md"))]
# These need the Python package, so its own tests run them.
PYTHON_PAGES = {"python.md", "triton-kernels.md", "tutorial.md"}
# These build against an installed tilecheck, which the tests under tools/api and tools/rules lay out.
PAGES_RUN_ELSEWHERE = PYTHON_PAGES | {"bazel.md", "c-api.md", "writing-a-pass.md"}
PAGES_WITH_EXAMPLES = [
    page for page in PAGES if "```console" in page.read_text() and page.name not in PAGES_RUN_ELSEWHERE
]


@pytest.mark.parametrize("page", PAGES_WITH_EXAMPLES, ids=str)
def test_examples_print_what_the_page_shows(page, tmp_path):
    copy_workspace(Path.cwd(), tmp_path)
    check_page(page, tmp_path)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_to_a_page_and_a_heading(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*\.(?:md|png)|(?=#))#?([\w-]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target} has no heading {anchor}"


def test_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page}" not in readme] == []


def test_every_command_and_flag_is_described():
    def listed(pattern, *command):
        return re.findall(pattern, subprocess.check_output(["tilecheck", *command, "--help"], text=True), re.MULTILINE)

    manual = "".join(page.read_text() for page in PAGES)
    for command in listed(r"^  ([a-z]+)  +[A-Z]"):
        assert f"\ntilecheck {command} " in Path("docs/reference/command-line.md").read_text()
        assert [flag for flag in listed(r"^  (--[a-z-]+)", command) if not re.search(rf"{flag}\b(?!-)", manual)] == []


@pytest.mark.parametrize(
    "block, problem",
    [
        ("$ echo two\none", "but it printed"),
        ("$ echo one", "but it printed"),
        ("$ false\n...", "it exited with 1"),
        ("$ exit\n$ true", "the shell ended here"),
    ],
)
def test_a_wrong_example_fails(block, problem, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```console\n{block}\n```\n")
    with pytest.raises(AssertionError, match=problem):
        check_page(page, tmp_path)
