"""compare_ops.py on a small dialect in TableGen."""

import subprocess
import sys

DIALECT = """
def Arith_Dialect : Dialect { let name = "arith"; }
class Arith_Op<string mnemonic, list<Trait> traits = []> : Op<Arith_Dialect, mnemonic, traits>;
class Binary<string mnemonic> : Arith_Op<mnemonic, [Pure]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs, OptionalAttr<ModeAttr>:$roundingmode);
}
def Upward : I32EnumAttrCase<"Up", 2, "upward">;
def ModeAttr : I32EnumAttr<"Mode", "", [Upward, I32EnumAttrCase<"stochastic", 5>]>;

// def Commented : Arith_Op<"commented">;
def AddF : Binary<"addf"> { let description = [{
def Quoted : Arith_Op<"quoted">;
}]; }
def AndI : Binary<"andi">;
def Gcd : Arith_Op<"gcd"> { let arguments = (ins I32:$lhs, I32:$rhs); }
"""
GAPS = "attribute arith.andi roundingmode\ncase arith.addf roundingmode stochastic\nop arith.gcd\n"


def compare(*words):
    command = [sys.executable, "tools/op_reference/compare_ops.py", "--rows", "op_rows", *words]
    return subprocess.run(command, capture_output=True, text=True)


def test_ops_attributes_and_cases_are_listed(tmp_path):
    (tmp_path / "Ops.td").write_text(DIALECT)
    ended = compare(tmp_path)
    assert (ended.returncode, ended.stdout) == (1, GAPS)


def test_known_gaps_are_not(tmp_path):
    (tmp_path / "Ops.td").write_text(DIALECT)
    (tmp_path / "known.txt").write_text(GAPS)
    ended = compare(tmp_path, "--known", tmp_path / "known.txt")
    assert (ended.returncode, ended.stdout) == (0, "")


def test_a_folder_without_ops_is_no_success(tmp_path):
    ended = compare(tmp_path)
    assert ended.returncode == 1 and "declare no op" in ended.stderr
