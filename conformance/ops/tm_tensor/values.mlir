// RUN: tilecheck run %s --entry scan | FileCheck %s --check-prefix=SCAN
// RUN: tilecheck run %s --entry sort | FileCheck %s --check-prefix=SORT
// RUN: tilecheck run %s --entry scatter --arg 0 | FileCheck %s --check-prefix=SCATTER
// RUN: not tilecheck run %s --entry scatter --arg 3 | FileCheck %s --check-prefix=BOUNDS
// RUN: tilecheck run %s --entry attention | FileCheck %s --check-prefix=ATTENTION

// SCAN: result0 = [1, 3, 6, 4, 9, 15]
func.func @scan() -> tensor<2x3xi32> {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %sums = arith.constant dense<0> : tensor<2xi32>
  %0:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<2x3xi32>)
      outs(%x, %sums : tensor<2x3xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %1 = arith.addi %a, %b : i32
    tm_tensor.yield %1 : i32
  } -> tensor<2x3xi32>, tensor<2xi32>
  return %0#0 : tensor<2x3xi32>
}

// SORT: result0 = [1, 2, 2, 3]
// SORT: result1 = [3, 0, 2, 1]
func.func @sort() -> (tensor<4xi32>, tensor<4xi64>) {
  %keys = arith.constant dense<[2, 3, 2, 1]> : tensor<4xi32>
  %places = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi64>
  %0:2 = tm_tensor.sort dimension(0) outs(%keys, %places : tensor<4xi32>, tensor<4xi64>) {
  ^bb0(%a: i32, %b: i32, %i: i64, %j: i64):
    %1 = arith.cmpi sle, %a, %b : i32
    tm_tensor.yield %1 : i1
  } -> tensor<4xi32>, tensor<4xi64>
  return %0#0, %0#1 : tensor<4xi32>, tensor<4xi64>
}

// SCATTER: result0 = [104, 100, 102]
// BOUNDS: undefined (out-of-bounds)
func.func @scatter(%i: i32) -> tensor<3xi32> {
  %two = arith.constant 2 : i32
  %indices = tensor.from_elements %i, %two, %i : tensor<3x1xi32>
  %updates = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %x = arith.constant dense<100> : tensor<3xi32>
  %0 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%updates, %indices : tensor<3xi32>, tensor<3x1xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%new: i32, %old: i32):
    %1 = arith.addi %new, %old : i32
    tm_tensor.yield %1 : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// The first query sees one key, and the second sees two that are alike.
// ATTENTION: result0 = [2, 5]
func.func @attention() -> tensor<1x2x1xf32> {
  %x = arith.constant dense<1.0> : tensor<1x2x1xf32>
  %values = arith.constant dense<[[[2.0], [8.0]]]> : tensor<1x2x1xf32>
  %mask = arith.constant dense<[[[true, false], [true, true]]]> : tensor<1x2x2xi1>
  %0 = tm_tensor.attention ins(%x, %x, %values, %mask : tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x2xi1>)
      outs(%x : tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  return %0 : tensor<1x2x1xf32>
}
