func.func @main(%arg0: f32, %arg1: tensor<2x1x1x2xf32>) -> tensor<2x1x1x2xf32> {
  %0 = arith.constant dense<0x7F800000> : tensor<2x1xf32>
  %1 = linalg.pack %0 padding_value(%arg0 : f32) inner_dims_pos = [0, 1] inner_tiles = [1, 2] into %arg1 : tensor<2x1xf32> -> tensor<2x1x1x2xf32>
  func.return %1 : tensor<2x1x1x2xf32>
}
