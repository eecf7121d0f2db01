// RUN: tilecheck run %s --entry gradient | FileCheck %s --check-prefix=GRADIENT
// GRADIENT: result0 = [-0.625, -2.125, -1.21875, -0.25, -4.75, 0.9375]
// GRADIENT: result1 = [3.5, 11, 2.25]
// GRADIENT: result2 = [5, 7, 9]
func.func @gradient() -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %scale = stablehlo.constant dense<[2.0, 1.0, 4.0]> : tensor<3xf32>
  %variance = stablehlo.constant dense<[2.25, 2.25, 14.25]> : tensor<3xf32>
  %r0, %r1, %r2 = "stablehlo.batch_norm_grad"(%m, %scale, %scale, %variance, %m) <{epsilon = 1.75 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %r0, %r1, %r2 : tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>
}

// RUN: tilecheck run %s --entry lapack | FileCheck %s --check-prefix=LAPACK
// LAPACK: result0 = [-4.1231055, -5.335784, -6.548462, 0.7807764, -0.7276069, -1.4552138]
// LAPACK: result1 = [1.2425356, 0]
// LAPACK: result2 = [1.4142135 + 0i, 0 + 0i, 0.70710677 + -1.4142135i, 1.8708287 + 0i]
// LAPACK: result3 = [0]
// LAPACK: result4 = [0, 1, 0]
// LAPACK: result5 = [4, 1, -1.25]
// LAPACK: result6 = [2, 2, 0]
// LAPACK: result7 = [1, 2, 3]
// LAPACK: result8 = [0]
func.func @lapack() -> (tensor<2x3xf32>, tensor<2xf32>, tensor<2x2xcomplex<f32>>, tensor<i32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x1xf32>, tensor<i32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %h = stablehlo.constant dense<[[(2.0,0.0), (0.0,0.0)], [(1.0,-2.0), (6.0,0.0)]]> : tensor<2x2xcomplex<f32>>
  %lower = stablehlo.constant dense<[0.0, 4.0, 1.0]> : tensor<3xf32>
  %middle = stablehlo.constant dense<[1.0, 2.0, 2.0]> : tensor<3xf32>
  %upper = stablehlo.constant dense<[1.0, 1.0, 0.0]> : tensor<3xf32>
  %b = stablehlo.constant dense<[[3.0], [11.0], [8.0]]> : tensor<3x1xf32>
  %r0, %r1 = stablehlo.custom_call @lapack_sgeqrf_ffi(%m) {mhlo.backend_config = {}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>]} : (tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2xf32>)
  %r2, %r3 = stablehlo.custom_call @lapack_cpotrf_ffi(%h) {mhlo.backend_config = {uplo = 76 : ui8}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>]} : (tensor<2x2xcomplex<f32>>) -> (tensor<2x2xcomplex<f32>>, tensor<i32>)
  %r4, %r5, %r6, %r7, %r8 = stablehlo.custom_call @lapack_sgtsv_ffi(%lower, %middle, %upper, %b) {mhlo.backend_config = {}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>]} : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x1xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x1xf32>, tensor<i32>)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : tensor<2x3xf32>, tensor<2xf32>, tensor<2x2xcomplex<f32>>, tensor<i32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x1xf32>, tensor<i32>
}
