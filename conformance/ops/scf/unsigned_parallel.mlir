// RUN: tilecheck run %s | FileCheck %s
// RUN: sed 's/ {unsignedCmp}//' %s | tilecheck run - | FileCheck %s --check-prefix=SIGNED
// RUN: tilecheck opt %s | tilecheck run - | FileCheck %s

// The range crosses 2^63.
// CHECK: result0 = [3]
// SIGNED: result0 = [0]
func.func @main() -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %lower = arith.constant 9223372036854775806 : index
  %upper = arith.constant -9223372036854775807 : index
  %trips = scf.parallel (%i) = (%lower) to (%upper) step (%one) init (%zero) -> index {
    scf.reduce(%one : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  } {unsignedCmp}
  return %trips : index
}
