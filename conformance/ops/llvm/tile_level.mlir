// RUN: tilecheck run %s --entry assume --arg 1 | FileCheck %s
// RUN: not tilecheck run %s --entry assume --arg 0 2>&1 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry poison 2>&1 | FileCheck %s --check-prefix=POISON

// An unspecified value is defined by `& 0`, and poison is not.
// CHECK: result0 = [0]
// PROMISE: undefined (promise)
func.func @assume(%holds: i1) -> i32 {
  llvm.intr.assume %holds : i1
  %any = llvm.mlir.undef : i32
  %zero = arith.constant 0 : i32
  %cleared = arith.andi %any, %zero : i32
  return %cleared : i32
}

// POISON: undefined (poison)
func.func @poison() -> i32 {
  %poison = llvm.mlir.poison : i32
  %zero = arith.constant 0 : i32
  %cleared = arith.andi %poison, %zero : i32
  return %cleared : i32
}
