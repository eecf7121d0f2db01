module @jit_spectrum attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x12xf32>) -> (tensor<3x7xcomplex<f32>> {jax.result_info = "result[0]"}, tensor<3x12xf32> {jax.result_info = "result[1]"}, tensor<3x12xf32> {jax.result_info = "result[2]"}) {
    %0 = call @fft(%arg0) : (tensor<3x12xf32>) -> tensor<3x7xcomplex<f32>>
    %1 = stablehlo.slice %arg0 [0:3, 0:7] : (tensor<3x12xf32>) -> tensor<3x7xf32>
    %2 = stablehlo.convert %1 : (tensor<3x7xf32>) -> tensor<3x7xcomplex<f32>>
    %cst = stablehlo.constant dense<(0.000000e+00,2.500000e-01)> : tensor<complex<f32>>
    %3 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<3x7xcomplex<f32>>
    %4 = stablehlo.multiply %3, %2 : tensor<3x7xcomplex<f32>>
    %5 = stablehlo.exponential %4 : tensor<3x7xcomplex<f32>>
    %6 = stablehlo.multiply %0, %5 : tensor<3x7xcomplex<f32>>
    %7 = stablehlo.slice %arg0 [0:3, 5:12] : (tensor<3x12xf32>) -> tensor<3x7xf32>
    %8 = stablehlo.convert %7 : (tensor<3x7xf32>) -> tensor<3x7xcomplex<f32>>
    %cst_0 = stablehlo.constant dense<(0.000000e+00,1.000000e+00)> : tensor<complex<f32>>
    %9 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<complex<f32>>) -> tensor<3x7xcomplex<f32>>
    %10 = stablehlo.multiply %9, %8 : tensor<3x7xcomplex<f32>>
    %cst_1 = stablehlo.constant dense<(2.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %11 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<complex<f32>>) -> tensor<3x7xcomplex<f32>>
    %12 = stablehlo.add %11, %10 : tensor<3x7xcomplex<f32>>
    %13 = stablehlo.divide %6, %12 : tensor<3x7xcomplex<f32>>
    %14 = call @fft_0(%13) : (tensor<3x7xcomplex<f32>>) -> tensor<3x12xf32>
    %15 = call @fft_1(%arg0) : (tensor<3x12xf32>) -> tensor<3x12xcomplex<f32>>
    %16 = stablehlo.abs %15 : (tensor<3x12xcomplex<f32>>) -> tensor<3x12xf32>
    return %13, %14, %16 : tensor<3x7xcomplex<f32>>, tensor<3x12xf32>, tensor<3x12xf32>
  }
  func.func private @fft(%arg0: tensor<3x12xf32>) -> tensor<3x7xcomplex<f32>> {
    %0 = stablehlo.fft %arg0, type = RFFT, length = [12] : (tensor<3x12xf32>) -> tensor<3x7xcomplex<f32>>
    return %0 : tensor<3x7xcomplex<f32>>
  }
  func.func private @fft_0(%arg0: tensor<3x7xcomplex<f32>>) -> tensor<3x12xf32> {
    %0 = stablehlo.fft %arg0, type = IRFFT, length = [12] : (tensor<3x7xcomplex<f32>>) -> tensor<3x12xf32>
    return %0 : tensor<3x12xf32>
  }
  func.func private @fft_1(%arg0: tensor<3x12xf32>) -> tensor<3x12xcomplex<f32>> {
    %0 = stablehlo.convert %arg0 : (tensor<3x12xf32>) -> tensor<3x12xcomplex<f32>>
    %1 = stablehlo.fft %0, type = FFT, length = [3, 12] : (tensor<3x12xcomplex<f32>>) -> tensor<3x12xcomplex<f32>>
    return %1 : tensor<3x12xcomplex<f32>>
  }
}
