// RUN: tilecheck run %s --entry newer | FileCheck %s --check-prefix=NEWER
// RUN: tilecheck run %s --entry older | FileCheck %s --check-prefix=OLDER
// RUN: tilecheck run %s --entry scale --arg -7 | FileCheck %s --check-prefix=SCALE

// After MLIR 22, each attribute is a clause.
// NEWER: result0 = [4, 6]
// NEWER: result1 = [2, 4]
func.func @newer() -> (tensor<1x2xi32>, tensor<2x1xi32>) {
  %0 = tosa.const values(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : () -> tensor<2x2xi32>
  %1 = tosa.reduce_sum %0 axis(0) : (tensor<2x2xi32>) -> tensor<1x2xi32>
  %2 = tosa.reduce_max %0 axis(1) nan_mode<IGNORE> : (tensor<2x2xi32>) -> tensor<2x1xi32>
  return %1, %2 : tensor<1x2xi32>, tensor<2x1xi32>
}

// Before TOSA 1.0, lists of sizes were attributes.
// OLDER: result0 = [3, 4]
func.func @older() -> tensor<2xi32> {
  %0 = "tosa.const"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %1 = tosa.reshape %0 {new_shape = array<i64: 4>} : (tensor<2x2xi32>) -> tensor<4xi32>
  %2 = tosa.slice %1 {start = array<i64: 2>, size = array<i64: 2>} : (tensor<4xi32>) -> tensor<2xi32>
  return %2 : tensor<2xi32>
}

// -7 * 3 / 2 is -10.5, and a half rounds up.
// SCALE: result0 = [-10]
func.func @scale(%x: i32) -> i32 {
  %multiplier = arith.constant 6 : i32
  %shift = arith.constant 2 : i8
  %0 = tosa.apply_scale %x, %multiplier, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  return %0 : i32
}
