func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2x2xf32>, %arg2: f32) -> tensor<2x2xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0, d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xf32>) outs(%arg1 : tensor<2x2xf32>) {
  ^bb0(%arg3: f32, %arg4: f32):
    linalg.yield %arg2 : f32
  } -> tensor<2x2xf32>
  func.return %0 : tensor<2x2xf32>
}
