// RUN: tilecheck run %s --entry convert | FileCheck %s --check-prefix=CONVERT
// RUN: tilecheck run %s --entry clamp --arg 1 | FileCheck %s --check-prefix=CLAMP
// RUN: not tilecheck run %s --entry clamp --arg -2 | FileCheck %s --check-prefix=POISON
// RUN: tilecheck run %s --entry others | FileCheck %s
// POISON: undefined (poison)

// 1.0625 + 2^-12 lies just above a tie of e4m3, and would land on it by way of f16.
// CONVERT: result0 = [448, -448, nan, 1.125, 1]
// CONVERT: result1 = [57344, -57344, nan, 1, 1]
// CONVERT: result2 = [448, -448, nan, 1, 1]
func.func @convert() -> (tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) {
  %x = arith.constant dense<[1.0e9, 0xFF800000, 0x7FC00000, 1.062744140625, 1.0625]> : tensor<5xf32>
  %e4m3 = tt.fp_to_fp %x, rounding = rtne : tensor<5xf32> -> tensor<5xf8E4M3FN>
  %e5m2 = tt.fp_to_fp %x, rounding = rtne : tensor<5xf32> -> tensor<5xf8E5M2>
  %inward = tt.fp_to_fp %x, rounding = rtz : tensor<5xf32> -> tensor<5xf8E4M3FN>
  %0 = tt.fp_to_fp %e4m3 : tensor<5xf8E4M3FN> -> tensor<5xf32>
  %1 = tt.fp_to_fp %e5m2 : tensor<5xf8E5M2> -> tensor<5xf32>
  %2 = tt.fp_to_fp %inward : tensor<5xf8E4M3FN> -> tensor<5xf32>
  return %0, %1, %2 : tensor<5xf32>, tensor<5xf32>, tensor<5xf32>
}

// CLAMP: result0 = [-1, 0.5, 1, -1]
// CLAMP: result1 = [-1, 0.5, 1, nan]
func.func @clamp(%limit: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %x = arith.constant dense<[-3.0, 0.5, 3.0, 0x7FC00000]> : tensor<4xf32>
  %low = arith.constant dense<-1.0> : tensor<4xf32>
  %high = tt.splat %limit : f32 -> tensor<4xf32>
  %0 = tt.clampf %x, %low, %high, propagateNan = none : tensor<4xf32>
  %1 = tt.clampf %x, %low, %high, propagateNan = all : tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK: result0 = [-2, 1]
// CHECK: result1 = [1.5, 4]
// CHECK: result2 = [1.5, 4]
// CHECK: result3 = [1074790400, 1098907648]
func.func @others() -> (tensor<2xi32>, tensor<2xf32>, tensor<2xf32>, tensor<2xi32>) {
  %n = arith.constant dense<[-1, 65536]> : tensor<2xi32>
  %x = arith.constant dense<[2.25, 16.0]> : tensor<2xf32>
  %high = tt.mulhiui %n, %n : tensor<2xi32>
  %root = tt.precise_sqrt %x : tensor<2xf32>
  %quotient = tt.precise_divf %x, %root : tensor<2xf32>
  %bits = tt.bitcast %x : tensor<2xf32> -> tensor<2xi32>
  return %high, %root, %quotient, %bits : tensor<2xi32>, tensor<2xf32>, tensor<2xf32>, tensor<2xi32>
}
