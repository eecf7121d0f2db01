func.func @main(%arg0: tensor<106x2xi32>, %arg1: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0 : tensor<106x2xi32>, tensor<106x2xi32>) outs(%arg1 : tensor<2x2xi32>) {
  ^bb0(%arg2: i32, %arg3: i32, %arg4: i32):
    %1 = arith.muli %arg2, %arg3 : i32
    %2 = arith.addi %arg4, %1 : i32
    linalg.yield %2 : i32
  } -> tensor<2x2xi32>
  func.return %0 : tensor<2x2xi32>
}
