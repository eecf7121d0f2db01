// RUN: tilecheck run %s --entry ints 2>&1 | FileCheck %s --check-prefix=INTS
// INTS: result0 = [9, -5, -128, -125]
// INTS: result1 = [5, -9, 126, 125]
// INTS: result2 = [14, -14, 127, -128]
// INTS: result3 = [3, -3, 127, -42]
// INTS: result4 = [3, 124, 127, 42]
// INTS: result5 = [4, -3, 127, -42]
// INTS: result6 = [4, 125, 127, 43]
// INTS: result7 = [3, -4, 127, -43]
// INTS: result8 = [1, -1, 0, -2]
// INTS: result9 = [1, 1, 0, 2]
// INTS: result10 = [2, 0, 1, 0]
// INTS: result11 = [7, -5, 127, -125]
// INTS: result12 = [5, -5, 126, -125]
// INTS: result13 = [28, -28, -2, 0]
// INTS: result14 = [1, -2, 63, -16]
// INTS: result15 = [1, 62, 63, 16]
// INTS: result16 = [7, 2, 127, 3]
// INTS: result17 = [7, -7, 127, -128]
// INTS: result18 = [2, -7, 1, -128]
// INTS: result19 = [2, 2, 1, 3]
// INTS: result20 = [0, 0, 0, 0]
// INTS: result21 = [0, 1, 0, 1]
func.func @ints() -> (vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi1>, vector<4xi1>) {
  %a = arith.constant dense<[7, -7, 127, -128]> : vector<4xi8>
  %b = arith.constant dense<[2, 2, 1, 3]> : vector<4xi8>
  %r0 = arith.addi %a, %b : vector<4xi8>
  %r1 = arith.subi %a, %b : vector<4xi8>
  %r2 = arith.muli %a, %b : vector<4xi8>
  %r3 = arith.divsi %a, %b : vector<4xi8>
  %r4 = arith.divui %a, %b : vector<4xi8>
  %r5 = arith.ceildivsi %a, %b : vector<4xi8>
  %r6 = arith.ceildivui %a, %b : vector<4xi8>
  %r7 = arith.floordivsi %a, %b : vector<4xi8>
  %r8 = arith.remsi %a, %b : vector<4xi8>
  %r9 = arith.remui %a, %b : vector<4xi8>
  %r10 = arith.andi %a, %b : vector<4xi8>
  %r11 = arith.ori %a, %b : vector<4xi8>
  %r12 = arith.xori %a, %b : vector<4xi8>
  %r13 = arith.shli %a, %b : vector<4xi8>
  %r14 = arith.shrsi %a, %b : vector<4xi8>
  %r15 = arith.shrui %a, %b : vector<4xi8>
  %r16 = arith.maxsi %a, %b : vector<4xi8>
  %r17 = arith.maxui %a, %b : vector<4xi8>
  %r18 = arith.minsi %a, %b : vector<4xi8>
  %r19 = arith.minui %a, %b : vector<4xi8>
  %r20 = arith.cmpi ult, %a, %b : vector<4xi8>
  %r21 = arith.cmpi slt, %a, %b : vector<4xi8>
  func.return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21 : vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi1>, vector<4xi1>
}

// RUN: tilecheck run %s --entry extended 2>&1 | FileCheck %s --check-prefix=EXTENDED
// EXTENDED: result0 = [0, 1, 0, 1]
// EXTENDED: result1 = [0, -1, 0, -2]
// EXTENDED: result2 = [0, 1, 0, 1]
func.func @extended() -> (vector<4xi1>, vector<4xi8>, vector<4xi8>) {
  %a = arith.constant dense<[7, -7, 127, -128]> : vector<4xi8>
  %b = arith.constant dense<[2, 2, 1, 3]> : vector<4xi8>
  %sum, %carry = arith.addui_extended %a, %a : vector<4xi8>, vector<4xi1>
  %low, %signed = arith.mulsi_extended %a, %b : vector<4xi8>
  %same, %unsigned = arith.mului_extended %a, %b : vector<4xi8>
  func.return %carry, %signed, %unsigned : vector<4xi1>, vector<4xi8>, vector<4xi8>
}
