"""What follows a finding: the first new value, the IR diff, the replay command and the page."""

import subprocess
from html.parser import HTMLParser

import pytest
from checking import tilecheck, write

BEFORE = """func.func @main(%a: tensor<4x6xf32>, %b: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %square = arith.mulf %a, %a : tensor<4x6xf32> loc("<b>kernel.py":3:1)
  %gap = arith.subf %square, %b : tensor<4x6xf32> loc("<b>kernel.py":4:1)
  %out = arith.mulf %gap, %b {my.note = "</table><script>alert(1)</script>"} : tensor<4x6xf32> loc("<b>kernel.py":5:1)
  return %out : tensor<4x6xf32>
}
"""
# The negations are new values too, but harmless ones. The subtraction has its operands swapped.
AFTER = """// -----// IR Dump After Swap (<i>swap) //----- //
module {
  func.func @main(%arg0: tensor<4x6xf32>, %arg1: tensor<4x6xf32>) -> tensor<4x6xf32> {
    %0 = arith.negf %arg0 : tensor<4x6xf32> loc("<b>kernel.py":2:1)
    %1 = arith.negf %0 : tensor<4x6xf32> loc("<b>kernel.py":2:1)
    %2 = arith.mulf %1, %1 : tensor<4x6xf32> loc("<b>kernel.py":3:1)
    %3 = arith.subf %arg1, %2 : tensor<4x6xf32> loc("<b>kernel.py":4:1)
    %4 = arith.mulf %3, %arg1 {my.note = "</table><script>alert(1)</script>"} : tensor<4x6xf32> loc("<b>kernel.py":5:1)
    return %4 : tensor<4x6xf32>
  }
}
"""


@pytest.fixture
def diff(tmp_path):
    arguments = [write(tmp_path / "before.mlir", BEFORE), "--log", write(tmp_path / "passes.log", AFTER)]
    return lambda *flags: tilecheck("diff", *arguments, *flags)


def test_the_first_value_that_leads_to_the_fault_is_named(diff):
    explanation = diff()["explanation"]
    assert explanation[0].endswith("%3 = arith.subf at <b>kernel.py:4:1")
    assert ">+     %3 = arith.subf %arg1, %2 : tensor<4x6xf32>" in explanation
    assert " -   %gap = arith.subf %square, %b : tensor<4x6xf32>" in explanation
    assert "       return %4 : tensor<4x6xf32>" in explanation


@pytest.mark.parametrize("folder", [None, "it's $here"])
def test_the_replay_command_shows_the_same_element(diff, tmp_path, folder):
    report = diff("--save", tmp_path / folder) if folder else diff()
    replay = subprocess.run(report["replay"], shell=True, capture_output=True, text=True, check=False)
    assert replay.returncode == 1
    assert report["message"].splitlines()[0] in replay.stdout


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags = []
        self.text = ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_keeps_text_as_text(diff, tmp_path):
    diff("--html", tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text())
    assert not {"script", "b", "link", "img"} & {tag for tag, _ in page.tags}
    for text in ("<script>alert(1)</script>", "<b>kernel.py", "<i>swap"):
        assert text in page.text
    wrong_rows = [attrs["y"] for tag, attrs in page.tags if tag == "rect" and attrs["width"] == "6"]
    assert wrong_rows == ["0", "1", "2", "3"]
