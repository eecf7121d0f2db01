// RUN: tilecheck run %s --entry sums | FileCheck %s --check-prefix=SUMS
// RUN: tilecheck run %s --entry argmax | FileCheck %s --check-prefix=ARGMAX
// RUN: tilecheck run %s --entry scans | FileCheck %s --check-prefix=SCANS
// RUN: tilecheck run %s --entry map | FileCheck %s --check-prefix=MAP
// RUN: tilecheck run %s --entry histogram | FileCheck %s --check-prefix=HISTOGRAM

// By halves, 2^24 meets -2^24 first; from the left, it would swallow the first 1.
// SUMS: result0 = [9, 12, 27, 30]
// SUMS: result1 = {{\[?}}2{{\]?$}}
func.func @sums() -> (tensor<2x2xi32>, f32) {
  %flat = tt.make_range {start = 1 : i32, end = 13 : i32} : tensor<12xi32>
  %x = tt.reshape %flat : tensor<12xi32> -> tensor<2x3x2xi32>
  %0 = "tt.reduce"(%x) <{axis = 1 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    tt.reduce.return %sum : i32
  }) : (tensor<2x3x2xi32>) -> tensor<2x2xi32>
  %y = arith.constant dense<[16777216.0, 1.0, -16777216.0, 1.0]> : tensor<4xf32>
  %1 = "tt.reduce"(%y) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    tt.reduce.return %sum : f32
  }) : (tensor<4xf32>) -> f32
  return %0, %1 : tensor<2x2xi32>, f32
}

// The combiner branches, so it runs on one lane at a time.
// ARGMAX: result0 = [7, 9]
// ARGMAX: result1 = [1, 2]
func.func @argmax() -> (tensor<2xf32>, tensor<2xi32>) {
  %x = arith.constant dense<[[1.0, 7.0, 3.0], [4.0, 5.0, 9.0]]> : tensor<2x3xf32>
  %at = arith.constant dense<[[0, 1, 2], [0, 1, 2]]> : tensor<2x3xi32>
  %0:2 = "tt.reduce"(%x, %at) <{axis = 1 : i32}> ({
  ^bb0(%a: f32, %i: i32, %b: f32, %j: i32):
    %wins = arith.cmpf ogt, %a, %b : f32
    %best:2 = scf.if %wins -> (f32, i32) {
      scf.yield %a, %i : f32, i32
    } else {
      scf.yield %b, %j : f32, i32
    }
    tt.reduce.return %best#0, %best#1 : f32, i32
  }) : (tensor<2x3xf32>, tensor<2x3xi32>) -> (tensor<2xf32>, tensor<2xi32>)
  return %0#0, %0#1 : tensor<2xf32>, tensor<2xi32>
}

// Keeping the left side shows the order of the operands.
// SCANS: result0 = [1, 3, 6, 4, 9, 15]
// SCANS: result1 = [3, 3, 3, 6, 6, 6]
func.func @scans() -> (tensor<2x3xi32>, tensor<2x3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %0 = "tt.scan"(%x) <{axis = 1 : i32, reverse = false}> ({
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    tt.scan.return %sum : i32
  }) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %1 = "tt.scan"(%x) <{axis = 1 : i32, reverse = true}> ({
  ^bb0(%a: i32, %b: i32):
    tt.scan.return %a : i32
  }) : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %0, %1 : tensor<2x3xi32>, tensor<2x3xi32>
}

// Sorts each pair.
// MAP: result0 = [1, 4, 2, 3]
func.func @map() -> tensor<4xi32> {
  %x = arith.constant dense<[4, 1, 2, 3]> : tensor<4xi32>
  %0 = "tt.map_elementwise"(%x) <{pack = 2 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %is_sorted = arith.cmpi sle, %a, %b : i32
    cf.cond_br %is_sorted, ^keep, ^swap
  ^keep:
    tt.map_elementwise.return %a, %b : i32, i32
  ^swap:
    tt.map_elementwise.return %b, %a : i32, i32
  }) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// HISTOGRAM: result0 = [1, 0, 2, 0]
func.func @histogram() -> tensor<4xi32> {
  %x = arith.constant dense<[2, 0, 2, 3, 4, -1]> : tensor<6xi32>
  %mask = arith.constant dense<[true, true, true, false, true, true]> : tensor<6xi1>
  %0 = tt.histogram %x, %mask : tensor<6xi32> -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
