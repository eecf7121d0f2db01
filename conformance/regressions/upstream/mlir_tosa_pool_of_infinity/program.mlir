func.func @main(%arg0: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %0 = "tosa.max_pool2d"(%arg0) {kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
  func.return %0 : tensor<2x2x2x2xf32>
}
