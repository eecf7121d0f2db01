// tf32 takes no bits from an f64 operand: 2^24 + 1 stays odd.
// RUN: tilecheck run %s | FileCheck %s
// CHECK: result0 = [16777217]
func.func @beside_f64() -> i32 {
  %a = arith.constant dense<1.0> : tensor<1x1xf32>
  %b = arith.constant dense<16777217.0> : tensor<1x1xf64>
  %c = arith.constant dense<0.0> : tensor<1x1xf64>
  %d = tile.dot %a, %b, %c tf32 : tensor<1x1xf32>, tensor<1x1xf64> -> tensor<1x1xf64>
  %lane = tile.slice %d [0, 0] : tensor<1x1xf64> -> f64
  %whole = arith.fptosi %lane : f64 to i32
  return %whole : i32
}
