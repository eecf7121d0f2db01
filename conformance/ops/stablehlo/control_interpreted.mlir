// RUN: tilecheck run %s --entry tuples_and_tokens | FileCheck %s --check-prefix=TUPLES_AND_TOKENS
// TUPLES_AND_TOKENS: result0 = [1, 2, 3, 4, 5, 6]
// TUPLES_AND_TOKENS: result1 = [1 + 2i, -0.5 + 0.25i]
func.func @tuples_and_tokens() -> (tensor<2x3xf32>, tensor<2xcomplex<f32>>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %first = stablehlo.create_token : !stablehlo.token
  %token = stablehlo.after_all %first, %first : !stablehlo.token
  %inner = stablehlo.tuple %token, %z : tuple<!stablehlo.token, tensor<2xcomplex<f32>>>
  %outer = stablehlo.tuple %inner, %m : tuple<tuple<!stablehlo.token, tensor<2xcomplex<f32>>>, tensor<2x3xf32>>
  %again = stablehlo.get_tuple_element %outer[0] : (tuple<tuple<!stablehlo.token, tensor<2xcomplex<f32>>>, tensor<2x3xf32>>) -> tuple<!stablehlo.token, tensor<2xcomplex<f32>>>
  %r0 = stablehlo.get_tuple_element %outer[1] : (tuple<tuple<!stablehlo.token, tensor<2xcomplex<f32>>>, tensor<2x3xf32>>) -> tensor<2x3xf32>
  %r1 = stablehlo.get_tuple_element %again[1] : (tuple<!stablehlo.token, tensor<2xcomplex<f32>>>) -> tensor<2xcomplex<f32>>
  return %r0, %r1 : tensor<2x3xf32>, tensor<2xcomplex<f32>>
}
