// RUN: tilecheck run %s --entry binary --arg -7 --arg 2 | FileCheck %s
// RUN: tilecheck diff %s --entry binary --arg -7 --arg 2
// RUN: not tilecheck run %s --entry binary --arg 1 --arg 0 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: tilecheck run %s --entry others --arg -2 | FileCheck %s --check-prefix=OTHERS
// RUN: tilecheck diff %s --entry others --arg -2

// ZERO: undefined (division)
// CHECK: result0 = [-5, -9, -14, -3, 9223372036854775804, -3, 9223372036854775805, -4, -1, 1, 2, -7, -7, 2, -28, -2, 4611686018427387902, 0, -5, -5]
func.func @binary(%a: index, %b: index) -> vector<20xindex> {
  %add = index.add %a, %b
  %sub = index.sub %a, %b
  %mul = index.mul %a, %b
  %divs = index.divs %a, %b
  %divu = index.divu %a, %b
  %ceildivs = index.ceildivs %a, %b
  %ceildivu = index.ceildivu %a, %b
  %floordivs = index.floordivs %a, %b
  %rems = index.rems %a, %b
  %remu = index.remu %a, %b
  %maxs = index.maxs %a, %b
  %maxu = index.maxu %a, %b
  %mins = index.mins %a, %b
  %minu = index.minu %a, %b
  %shl = index.shl %a, %b
  %shrs = index.shrs %a, %b
  %shru = index.shru %a, %b
  %and = index.and %a, %b
  %or = index.or %a, %b
  %xor = index.xor %a, %b
  %all = vector.from_elements %add, %sub, %mul, %divs, %divu, %ceildivs, %ceildivu, %floordivs, %rems, %remu,
      %maxs, %maxu, %mins, %minu, %shl, %shrs, %shru, %and, %or, %xor : vector<20xindex>
  return %all : vector<20xindex>
}

func.func @others(%x: i8) -> (index, index, index, i1, i1, i1) {
  // OTHERS: result0 = [-2]
  %signed = index.casts %x : i8 to index
  // OTHERS: result1 = [254]
  %unsigned = index.castu %x : i8 to index
  // OTHERS: result2 = [64]
  %width = index.sizeof
  %five = index.constant 5
  // OTHERS: result3 = [1]
  %slt = index.cmp slt(%signed, %five)
  // OTHERS: result4 = [0]
  %ult = index.cmp ult(%signed, %five)
  // OTHERS: result5 = [1]
  %true = index.bool.constant true
  return %signed, %unsigned, %width, %slt, %ult, %true : index, index, index, i1, i1, i1
}
