func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0, d0)>], iterator_types = ["parallel"]} ins(%arg0 : tensor<2xi32>) outs(%arg1 : tensor<2x2xi32>) {
  ^bb0(%arg2: i32, %arg3: i32):
    linalg.yield %arg2 : i32
  } -> tensor<2x2xi32>
  func.return %0 : tensor<2x2xi32>
}
