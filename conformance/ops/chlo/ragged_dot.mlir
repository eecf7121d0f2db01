// RUN: tilecheck run %s | FileCheck %s
// CHECK: result0 = [21, 4300, 6500, 0]
// CHECK: result1 = [1, 2, 2, 4, 0, 0, 0, 0, 34, 42, 42, 52]
func.func @main() -> (tensor<4x1xf32>, tensor<3x2x2xi32>) {
  %rows = stablehlo.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0], [7.0, 8.0]]> : tensor<4x2xf32>
  %experts = stablehlo.constant dense<[[[1.0], [10.0]], [[9.0], [9.0]], [[100.0], [1000.0]]]> : tensor<3x2x1xf32>
  %sizes = stablehlo.constant dense<[1, 0, 2]> : tensor<3xi32>
  %by_rows = "chlo.ragged_dot"(%rows, %experts, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
      lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
      lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}
      : (tensor<4x2xf32>, tensor<3x2x1xf32>, tensor<3xi32>) -> tensor<4x1xf32>
  %whole = stablehlo.convert %rows : (tensor<4x2xf32>) -> tensor<4x2xi32>
  %by_terms = "chlo.ragged_dot"(%whole, %whole, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
      lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0]>}
      : (tensor<4x2xi32>, tensor<4x2xi32>, tensor<3xi32>) -> tensor<3x2x2xi32>
  return %by_rows, %by_terms : tensor<4x1xf32>, tensor<3x2x2xi32>
}
