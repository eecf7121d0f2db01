// RUN: tilecheck run %s | FileCheck %s

// CHECK: result0 = [4, 9]
func.func @main() -> tensor<2xf32> {
  %x = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %0 = linalg.elementwise <mul> ins(%x, %x : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
