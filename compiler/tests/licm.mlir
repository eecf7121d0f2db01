// RUN: tilecheck opt %s --passes licm | FileCheck %s
// With no iterations, dividing by 0 early would be undefined.
// RUN: tilecheck diff %s --passes licm --exact --arg 0 --arg 7 --arg 0
// RUN: tilecheck diff %s --passes licm --exact --arg 3 --arg 7 --arg 2

// CHECK: arith.muli
// CHECK: arith.remsi
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.xori
// CHECK-NEXT: scf.for
// CHECK-NEXT: arith.divsi
func.func @nest(%n: i32, %a: i32, %b: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %c0) -> i32 : i32 {
    %row = scf.for %j = %c0 to %n step %c1 iter_args(%inner = %outer) -> i32 : i32 {
      %product = arith.muli %a, %b : i32
      %c5 = arith.constant 5 : i32
      %cannot_trap = arith.remsi %product, %c5 : i32
      %per_row = arith.xori %cannot_trap, %i : i32
      %may_trap = arith.divsi %per_row, %b : i32
      %sum = arith.addi %inner, %may_trap : i32
      scf.yield %sum : i32
    }
    scf.yield %row : i32
  }
  return %total : i32
}
