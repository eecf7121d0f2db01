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
        self.marked = []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data
        if self.get_starttag_text() == "<mark>" and self.tags[-1][1].setdefault("text", data) == data:
            self.marked.append(data)

    def tips(self, shade):
        return [attrs["data-tip"] for tag, attrs in self.tags if "data-tip" in attrs and attrs["class"] == shade]


def test_the_page_stands_alone_and_keeps_text_as_text(diff, tmp_path):
    diff("--html", tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text())
    assert not {"script", "b", "link", "img"} & {tag for tag, _ in page.tags}
    for text in ("<script>alert(1)</script>", "<b>kernel.py", "<i>swap"):
        assert text in page.text
    assert "<i>swap changed the result" in page.text
    assert len([tip for tip in page.tips("differs") if tip.startswith("[")]) == 24


def page_of(folder, before, after, *flags):
    programs = write(folder / "before.mlir", before), write(folder / "after.mlir", after)
    report = tilecheck("diff", *programs, *flags, "--html", folder / "page.html")
    return report, Page((folder / "page.html").read_text())


def kernel(width, predicate, convert):
    layout = f"sizePerThread = [{width}], threadsPerWarp = [32], warpsPerCTA = [4], order = [0]"
    conversion = "%mask = ttg.convert_layout %m : tensor<8xi1, #b> -> tensor<8xi1, #b>" if convert else ""
    return f"""#b = #ttg.blocked<{{{layout}}}>
tt.func @kernel(%out: !tt.ptr<i32>) {{
  %i = tt.make_range {{start = 0 : i32, end = 8 : i32}} : tensor<8xi32, #b>
  %base = tt.splat %out : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>, #b>
  %at = tt.addptr %base, %i : tensor<8x!tt.ptr<i32>, #b>, tensor<8xi32, #b>
  %n = arith.constant dense<5> : tensor<8xi32, #b>
  %m = arith.cmpi {predicate}, %i, %n : tensor<8xi32, #b>
  {conversion}
  tt.store %at, %i, {"%mask" if convert else "%m"} : tensor<8x!tt.ptr<i32>, #b>
  tt.return
}}""".replace("#b", f"#b{width}")


def test_one_token_stands_out_among_new_layouts(tmp_path):
    _, page = page_of(tmp_path, kernel(1, "slt", False), kernel(2, "sle", True))
    assert page.marked == ["slt", "sle"]
    assert "lines that differ at most in names, layouts" in page.text


def test_every_wrong_output_has_a_map_with_values(tmp_path):
    before = """func.func @f(%a: tensor<2x3xi32>) -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>) {
      %c = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
      return %c, %a, %c : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>
    }"""
    _, page = page_of(tmp_path, before, before.replace("6]", "7]"))
    assert page.tips("differs")[:2] == ["[1, 2] is 7, was 6"] * 2
    assert "result0 2x3xi32: 1 of 6" in page.text and "result2 " in page.text and "result1 " not in page.text


@pytest.mark.parametrize(("name", "is_quoted"), [("kernel.py", True), ("notes.txt", False)])
def test_only_python_is_quoted(tmp_path, name, is_quoted):
    source = write(tmp_path / name, "\n\n\ngap = square - b  # <b>\n")
    before = BEFORE.replace("<b>kernel.py", str(source))
    _, page = page_of(tmp_path, before, before.replace("subf", "addf"))
    assert ("gap = square - b  # <b>" in page.text) == is_quoted
    assert page.marked == ["arith.subf", "arith.addf"]


def test_a_race_shows_both_accesses(tmp_path):
    before = """func.func @f(%a: memref<4xindex>) {
      %c0 = arith.constant 0 : index
      scf.forall (%i) in (4) {
        %v = memref.load %a[%i] : memref<4xindex>
        memref.store %i, %a[%i] : memref<4xindex>
      }
      return
    }"""
    report, page = page_of(tmp_path, before, before.replace("load %a[%i]", "load %a[%c0]"))
    places = page.text.split("the access at")[1].split("What the pass changed")[0]
    assert report["kind"] == "race" and "memref.load" in places and "memref.store" in places


def test_a_model_shows_its_error_layer_by_layer(tmp_path):
    layers = "".join(f"  %x{i + 1} = arith.addf %x{i}, %b : tensor<16xf32>\n" for i in range(10))
    before = f"func.func @f(%x0: tensor<16xf32>, %b: tensor<16xf32>) -> tensor<16xf32> {{\n{layers}"
    before += "  return %x10 : tensor<16xf32>\n}"
    _, page = page_of(tmp_path, before, before.replace("%x7 = arith.addf", "%x7 = arith.mulf"))
    shades = [attrs["class"] for _, attrs in page.tags if attrs.get("data-tip", "").startswith("%x")]
    assert shades == ["identical"] * 6 + ["differs"] + ["rounding"] * 3


def test_runs_of_unchanged_passes_are_folded(tmp_path):
    log = write(tmp_path / "passes.log", AFTER * 6 + AFTER.replace("subf", "addf") * 3)
    printed = subprocess.run(["tilecheck", "diff", "--log", log], capture_output=True, text=True, check=False).stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert lines[1] == "2 <i>swap and 4 more identical (same text)"
    assert lines[2].startswith("7 <i>swap differs") and [line[0] for line in lines[3:5]] == ["8", "9"]
    assert tilecheck("diff", "--log", log)["text"].count("(same text)") == 7
