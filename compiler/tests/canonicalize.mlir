// RUN: tilecheck opt %s --passes canonicalize | FileCheck %s
// RUN: for entry in identities control views; do tilecheck diff %s --entry $entry --passes canonicalize --exact || exit 1; done

// CHECK-LABEL: @identities(
// CHECK-SAME: %[[X:.*]]: i32
// CHECK-NEXT: %[[SIX:.*]] = arith.constant 6
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[X]], %[[SIX]]
// CHECK-NEXT: return %[[SUM]]
func.func @identities(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %six = arith.muli %two, %three : i32
  %wide = arith.extsi %x : i32 to i64
  %same = arith.trunci %wide : i64 to i32
  %still = arith.addi %zero, %same : i32
  %equal = arith.cmpi sle, %x, %still : i32
  %chosen = arith.select %equal, %still, %two : i32
  %sum = arith.addi %six, %chosen : i32
  return %sum : i32
}

// CHECK-LABEL: @not_identities
// CHECK: arith.addf
// CHECK: arith.trunci
// CHECK: arith.extsi
// CHECK: arith.divsi
func.func @not_identities(%x: f32, %n: i32) -> (f32, i32, i32) {
  %zero = arith.constant 0.0 : f32
  %loses_minus_zero = arith.addf %x, %zero : f32
  %narrow = arith.trunci %n : i32 to i8
  %loses_bits = arith.extsi %narrow : i8 to i32
  %none = arith.constant 0 : i32
  %traps = arith.divsi %none, %none : i32
  return %loses_minus_zero, %loses_bits, %traps : f32, i32, i32
}

// CHECK-LABEL: @control(
// CHECK-SAME: %[[X:.*]]: index, %[[N:.*]]: index
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %[[X]], %[[X]]
// CHECK-NEXT: return %[[SQUARE]]
func.func @control(%x: index, %n: index) -> index {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %never = scf.for %i = %c4 to %c0 step %c4 iter_args(%a = %x) -> index {
    scf.yield %i : index
  }
  %once = scf.for %i = %c0 to %c4 step %c4 iter_args(%a = %never) -> index {
    %square = arith.muli %a, %a : index
    scf.yield %square : index
  }
  %unchanged = scf.for %i = %c0 to %n step %c4 iter_args(%a = %once) -> index {
    scf.yield %a : index
  }
  %taken = scf.if %true -> index {
    scf.yield %unchanged : index
  } else {
    scf.yield %c0 : index
  }
  return %taken : index
}

// CHECK-LABEL: @views(
// CHECK-SAME: %[[X:.*]]: tensor<8xf32>
// CHECK-NEXT: %[[TWO:.*]] = arith.constant dense<2.{{.*}}> : tensor<8xf32>
// CHECK-NEXT: arith.mulf %[[X]], %[[TWO]]
func.func @views(%x: tensor<8xf32>) -> tensor<8xf32> {
  %rows = tile.reshape %x : tensor<8xf32> -> tensor<2x4xf32>
  %flat = tile.reshape %rows : tensor<2x4xf32> -> tensor<8xf32>
  %one = arith.constant 1.0 : f32
  %two = arith.addf %one, %one : f32
  %twos = tile.broadcast %two : f32 -> tensor<8xf32>
  %y = arith.mulf %flat, %twos : tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK-LABEL: @sizes(
// CHECK-SAME: %{{.*}}: index, %[[N:.*]]: index
// CHECK-NEXT: %[[FIVE:.*]] = arith.constant 5
// CHECK-NEXT: return %[[FIVE]], %[[N]]
func.func @sizes(%m: index, %n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = tensor.empty(%m, %n) : tensor<?x5x?xf32>
  %static = tensor.dim %t, %c1 : tensor<?x5x?xf32>
  %given = tensor.dim %t, %c2 : tensor<?x5x?xf32>
  return %static, %given : index, index
}
