// RUN: tilecheck run %s | FileCheck %s
// RUN: tilecheck diff %s --on cpu
// CHECK: result0 = [7, 15, 10, 22]
// CHECK: result1 = [5]
func.func @main() -> (tensor<2x2xi32>, tensor<i32>) {
  %m = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %product = stablehlo.einsum %m, %m, config = "ab,bc->ca" : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %trace = stablehlo.unary_einsum %m, config = "aa->" : (tensor<2x2xi32>) -> tensor<i32>
  return %product, %trace : tensor<2x2xi32>, tensor<i32>
}
