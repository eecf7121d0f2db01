func.func @main(%arg0: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [3, 2, 0, 1] : (tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
  func.return %0 : tensor<2x2x2x2xf32>
}
