// In a Triton function, a division by zero or a broken hint counts only if its value is used.
// DEFINE: %{run} = tilecheck run %s --arg %S/iota.npy
// RUN: %{run} --entry quotient --arg 0 --arg false | FileCheck %s --check-prefix=UNTOUCHED
// RUN: not %{run} --entry quotient --arg 0 --arg true | FileCheck %s --check-prefix=DIVISION
// RUN: tilecheck diff %s --entry quotient --arg %S/iota.npy --arg 0 --arg false --on cpu
// RUN: %{run} --entry hint --arg 3 --arg false | FileCheck %s --check-prefix=UNTOUCHED
// RUN: not %{run} --entry hint --arg 3 --arg true | FileCheck %s --check-prefix=PROMISE
// UNTOUCHED: arg0 = [0, 1, 2, 3,

tt.func @quotient(%x: !tt.ptr<i32>, %divisor: i32, %is_used: i1) {
  %eight = arith.constant 8 : i32
  // DIVISION: undefined (division): arith.divsi divides by zero
  // DIVISION-NEXT: at {{.*}}:[[@LINE+1]]:
  %quotient = arith.divsi %eight, %divisor : i32
  %remainder = arith.remsi %eight, %quotient : i32
  // DIVISION-NEXT: its value is used at {{.*}}:[[@LINE+1]]:
  tt.store %x, %remainder, %is_used : !tt.ptr<i32>
  tt.return
}

tt.func @hint(%x: !tt.ptr<i32>, %start: i32, %is_used: i1) {
  // PROMISE: undefined (promise): arith.addi gives 6
  // PROMISE-NEXT: at {{.*}}:[[@LINE+1]]:
  %offset = arith.addi %start, %start {tt.divisibility = dense<4> : tensor<1xi32>} : i32
  %address = tt.addptr %x, %offset : !tt.ptr<i32>, i32
  tt.store %address, %start, %is_used : !tt.ptr<i32>
  tt.return
}
