// RUN: tilecheck run %s --entry stable_sort | FileCheck %s --check-prefix=STABLE
// RUN: tilecheck diff %s --entry stable_sort --on cpu
// STABLE: result0 = [1, 3, 0, 2]
func.func @stable_sort() -> tensor<4xi32> {
  %keys = arith.constant dense<[7, 4, 7, 4]> : tensor<4xi32>
  %places = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %0:2 = iree_linalg_ext.sort dimension(0) is_stable(true) ins(%keys, %places : tensor<4xi32>, tensor<4xi32>)
      outs(%empty, %empty : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %c: i32, %d: i32):
    %1 = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %1 : i1
  } -> tensor<4xi32>, tensor<4xi32>
  return %0#1 : tensor<4xi32>
}
