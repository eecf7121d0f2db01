// RUN: tilecheck run %s | FileCheck %s

ml_program.global private mutable @seed(dense<5> : tensor<i64>) : tensor<i64>
ml_program.global private @weights(sparse<[[0, 1], [1, 0]], [2.0, 3.0]> : tensor<2x2xf32>) : tensor<2x2xf32>

// CHECK: result0 = [5]
// CHECK: result1 = [25]
// CHECK: result2 = [0, 2, 3, 0]
func.func @main() -> (tensor<i64>, tensor<i64>, tensor<2x2xf32>) {
  %0 = ml_program.global_load @seed : tensor<i64>
  %1 = arith.muli %0, %0 : tensor<i64>
  ml_program.global_store @seed = %1 : tensor<i64>
  %2 = ml_program.global_load @seed : tensor<i64>
  %3 = ml_program.global_load_const @weights : tensor<2x2xf32>
  return %0, %2, %3 : tensor<i64>, tensor<i64>, tensor<2x2xf32>
}
