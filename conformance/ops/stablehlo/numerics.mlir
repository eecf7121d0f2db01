// RUN: tilecheck run %s --entry solvers | FileCheck %s --check-prefix=SOLVERS
// RUN: tilecheck diff %s --entry solvers --on cpu
// SOLVERS: result0 = [2, 0, 1, 3]
// SOLVERS: result1 = [2, 1, 0, 3]
// SOLVERS: result2 = [1, 2, 3, 2, 1, 0]
// SOLVERS: result3 = [0.05, 0.25, 0.45, 0.4, 0.5, 0.6]
// SOLVERS: result4 = [2, 1.8]
// SOLVERS: result5 = [4, 5, 6, 0.25, 0.75, 1.5]
// SOLVERS: result6 = [2, 2]
// SOLVERS: result7 = [0]
// SOLVERS: result8 = [2, 1, 2, 3]
// SOLVERS: result9 = [0]
// SOLVERS: result10 = [0.25, 0.5, 0.75, 0.35, 0.4, 0.45]
func.func @solvers() -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<1x2xf32>, tensor<2x3xf32>, tensor<2xi32>, tensor<i32>, tensor<2x2xf32>, tensor<i32>, tensor<2x3xf32>) {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %row = stablehlo.constant dense<[[8.0, 22.0]]> : tensor<1x2xf32>
  %r0 = stablehlo.cholesky %a, lower = true : tensor<2x2xf32>
  %r1 = stablehlo.cholesky %a : tensor<2x2xf32>
  %r2 = "stablehlo.triangular_solve"(%a, %m) <{left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %r3 = "stablehlo.triangular_solve"(%a, %m) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose TRANSPOSE>}> : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %r4 = "stablehlo.triangular_solve"(%a, %row) <{left_side = false, lower = false, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
  %r5, %r6, %r7 = stablehlo.custom_call @lapack_sgetrf_ffi(%m) {mhlo.backend_config = {}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>]} : (tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>)
  %r8, %r9 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {mhlo.backend_config = {uplo = 85 : ui8}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>]} : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<i32>)
  %r10 = stablehlo.custom_call @lapack_strsm_ffi(%a, %m) {mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 76 : ui8}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]} : (tensor<2x2xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<1x2xf32>, tensor<2x3xf32>, tensor<2xi32>, tensor<i32>, tensor<2x2xf32>, tensor<i32>, tensor<2x3xf32>
}

// RUN: tilecheck run %s --entry transforms | FileCheck %s --check-prefix=TRANSFORMS
// RUN: tilecheck diff %s --entry transforms --on cpu
// TRANSFORMS: result0 = [9 + 0i, -3 + -2i, 1 + 0i, -5 + 0i, 5 + -4i, -1 + 0i]
// TRANSFORMS: result1 = [2.5, 2.5, 1.5, -0.5]
// TRANSFORMS: result2 = [0.5 + 2.25i, 1.5 + 1.75i]
// TRANSFORMS: result3 = [0.25 + 1.125i, 0.75 + 0.875i]
func.func @transforms() -> (tensor<2x3xcomplex<f32>>, tensor<4xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %x = stablehlo.constant dense<[[1.0, 2.0, 0.0, -1.0], [0.0, 1.0, 4.0, 2.0]]> : tensor<2x4xf32>
  %half = stablehlo.constant dense<[(6.0,0.0), (1.0,-3.0), (2.0,0.0)]> : tensor<3xcomplex<f32>>
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %r0 = stablehlo.fft %x, type = RFFT, length = [2, 4] : (tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>>
  %r1 = stablehlo.fft %half, type = IRFFT, length = [4] : (tensor<3xcomplex<f32>>) -> tensor<4xf32>
  %r2 = stablehlo.fft %z, type = FFT, length = [2] : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %r3 = stablehlo.fft %z, type = IFFT, length = [2] : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %r0, %r1, %r2, %r3 : tensor<2x3xcomplex<f32>>, tensor<4xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>
}

// RUN: tilecheck run %s --entry normalisation | FileCheck %s --check-prefix=NORMALISATION
// RUN: tilecheck diff %s --entry normalisation --on cpu
// NORMALISATION: result0 = [1, 1.3333334, 3, 4, 2.3333335, 6]
// NORMALISATION: result1 = [0.5, 0.25, 1, 3.5, 1.75, 7]
// NORMALISATION: result2 = [2.5, 3.5, 4.5]
// NORMALISATION: result3 = [2.25, 2.25, 2.25]
func.func @normalisation() -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %scale = stablehlo.constant dense<[2.0, 1.0, 4.0]> : tensor<3xf32>
  %variance = stablehlo.constant dense<[2.25, 7.25, 14.25]> : tensor<3xf32>
  %r0 = "stablehlo.batch_norm_inference"(%m, %scale, %scale, %scale, %variance) <{epsilon = 1.75 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %r1, %r2, %r3 = "stablehlo.batch_norm_training"(%m, %scale, %scale) <{epsilon = 1.75 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %r0, %r1, %r2, %r3 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>
}
