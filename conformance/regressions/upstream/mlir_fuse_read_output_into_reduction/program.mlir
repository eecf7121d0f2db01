func.func @main(%arg0: i32, %arg1: tensor<4xi32>, %arg2: tensor<4x2xi32>, %arg3: tensor<2x2xi32>, %arg4: tensor<4xi32>, %arg5: i32, %arg6: tensor<i32>, %arg7: tensor<4xi32>) -> tensor<i32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (3 - d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg4, %arg0, %arg7 : tensor<4xi32>, i32, tensor<4xi32>) outs(%arg1 : tensor<4xi32>) {
  ^bb0(%arg8: i32, %arg9: i32, %arg10: i32, %arg11: i32):
    %1 = arith.addi %arg11, %arg5 : i32
    linalg.yield %1 : i32
  } -> tensor<4xi32>
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (1, d1)>, affine_map<(d0, d1) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%0, %arg2, %arg3 : tensor<4xi32>, tensor<4x2xi32>, tensor<2x2xi32>) outs(%arg6 : tensor<i32>) {
  ^bb0(%arg12: i32, %arg13: i32, %arg14: i32, %arg15: i32):
    linalg.yield %arg12 : i32
  } -> tensor<i32>
  func.return %2 : tensor<i32>
}
