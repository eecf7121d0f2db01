// RUN: tilecheck run %s --entry arithmetic | FileCheck %s --check-prefix=ARITHMETIC
// RUN: tilecheck run %s --entry bits | FileCheck %s --check-prefix=BITS
// RUN: tilecheck run %s --entry intrinsics | FileCheck %s --check-prefix=INTRINSICS
// RUN: tilecheck run %s --entry carry | FileCheck %s --check-prefix=CARRY
// RUN: tilecheck run %s --entry promises --arg 1 --arg 2 | FileCheck %s --check-prefix=KEPT
// RUN: not tilecheck run %s --entry promises --arg 127 --arg 64 | FileCheck %s --check-prefix=WRAPS
// RUN: not tilecheck run %s --entry promises --arg 1 --arg 3 | FileCheck %s --check-prefix=OVERLAPS

!v = vector<2xi8>

// ARITHMETIC: result0 = [-5, 103]
// ARITHMETIC: result1 = [-9, 97]
// ARITHMETIC: result2 = [-14, 44]
// ARITHMETIC: result3 = [-3, 33]
// ARITHMETIC: result4 = [124, 33]
// ARITHMETIC: result5 = [-1, 1]
// ARITHMETIC: result6 = [1, 1]
// ARITHMETIC: result7 = [-7, 3]
func.func @arithmetic() -> (!v, !v, !v, !v, !v, !v, !v, !v) {
  %a = llvm.mlir.constant(dense<[-7, 100]> : !v) : !v
  %b = llvm.mlir.constant(dense<[2, 3]> : !v) : !v
  %0 = llvm.add %a, %b : !v
  %1 = llvm.sub %a, %b : !v
  %2 = llvm.mul %a, %b : !v
  %3 = llvm.sdiv %a, %b : !v
  %4 = llvm.udiv %a, %b : !v
  %5 = llvm.srem %a, %b : !v
  %6 = llvm.urem %a, %b : !v
  %is_less = llvm.icmp "slt" %a, %b : !v
  %7 = llvm.select %is_less, %a, %b : vector<2xi1>, !v
  return %0, %1, %2, %3, %4, %5, %6, %7 : !v, !v, !v, !v, !v, !v, !v, !v
}

// BITS: result0 = [0, 0]
// BITS: result1 = [-5, 103]
// BITS: result2 = [-5, 103]
// BITS: result3 = [-28, 32]
// BITS: result4 = [62, 12]
// BITS: result5 = [-2, 12]
// BITS: result6 = [-7, 100]
// BITS: result7 = [249, 100]
// BITS: result8 = [25849]
// BITS: result9 = [-7]
func.func @bits() -> (!v, !v, !v, !v, !v, !v, vector<2xi16>, vector<2xi16>, i16, i8) {
  %a = llvm.mlir.constant(dense<[-7, 100]> : !v) : !v
  %b = llvm.mlir.constant(dense<[2, 3]> : !v) : !v
  %0 = llvm.and %a, %b : !v
  %1 = llvm.or %a, %b : !v
  %2 = llvm.xor %a, %b : !v
  %3 = llvm.shl %a, %b : !v
  %4 = llvm.lshr %a, %b : !v
  %5 = llvm.ashr %a, %b : !v
  %6 = llvm.sext %a : !v to vector<2xi16>
  %7 = llvm.zext %a : !v to vector<2xi16>
  %8 = llvm.bitcast %a : !v to i16
  %9 = llvm.trunc %8 : i16 to i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : !v, !v, !v, !v, !v, !v, vector<2xi16>, vector<2xi16>, i16, i8
}

// INTRINSICS: result0 = [2, 100]
// INTRINSICS: result1 = [-7, 3]
// INTRINSICS: result2 = [-7, 100]
// INTRINSICS: result3 = [2, 3]
// INTRINSICS: result4 = [7, 100]
// INTRINSICS: result5 = [0, 1]
// INTRINSICS: result6 = [0, 2]
// INTRINSICS: result7 = [6, 3]
// INTRINSICS: result8 = [-97, 38]
func.func @intrinsics() -> (!v, !v, !v, !v, !v, !v, !v, !v, !v) {
  %a = llvm.mlir.constant(dense<[-7, 100]> : !v) : !v
  %b = llvm.mlir.constant(dense<[2, 3]> : !v) : !v
  %0 = llvm.intr.smax(%a, %b) : (!v, !v) -> !v
  %1 = llvm.intr.smin(%a, %b) : (!v, !v) -> !v
  %2 = llvm.intr.umax(%a, %b) : (!v, !v) -> !v
  %3 = llvm.intr.umin(%a, %b) : (!v, !v) -> !v
  %4 = "llvm.intr.abs"(%a) <{is_int_min_poison = false}> : (!v) -> !v
  %5 = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (!v) -> !v
  %6 = "llvm.intr.cttz"(%a) <{is_zero_poison = false}> : (!v) -> !v
  %7 = llvm.intr.ctpop(%a) : (!v) -> !v
  %8 = llvm.intr.bitreverse(%a) : (!v) -> !v
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : !v, !v, !v, !v, !v, !v, !v, !v, !v
}

// CARRY: result0 = [44]
// CARRY: result1 = [1]
func.func @carry() -> (i8, i1) {
  %a = llvm.mlir.constant(200 : i8) : i8
  %b = llvm.mlir.constant(100 : i8) : i8
  %both = "llvm.intr.uadd.with.overflow"(%a, %b) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %sum = llvm.extractvalue %both[0] : !llvm.struct<(i8, i1)>
  %carry = llvm.extractvalue %both[1] : !llvm.struct<(i8, i1)>
  return %sum, %carry : i8, i1
}

// KEPT: result0 = [3]
// KEPT: result1 = [3]
// WRAPS: undefined (poison)
// WRAPS: llvm.add
// OVERLAPS: undefined (poison)
// OVERLAPS: llvm.or
func.func @promises(%a: i8, %b: i8) -> (i8, i8) {
  %0 = llvm.add %a, %b overflow<nsw> : i8
  %1 = llvm.or disjoint %a, %b : i8
  return %0, %1 : i8, i8
}
