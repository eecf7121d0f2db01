func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: i32, %arg3: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = arith.constant -1 : i32
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0, d0)>], iterator_types = ["parallel"]} ins(%arg1, %arg0, %0 : tensor<2xi32>, tensor<2xi32>, i32) outs(%arg3 : tensor<2x2xi32>) {
  ^bb0(%arg4: i32, %arg5: i32, %arg6: i32, %arg7: i32):
    linalg.yield %arg2 : i32
  } -> tensor<2x2xi32>
  func.return %1 : tensor<2x2xi32>
}
