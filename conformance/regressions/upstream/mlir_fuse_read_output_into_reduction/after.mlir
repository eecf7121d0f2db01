#map = affine_map<(d0, d1) -> (1, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1) -> ()>
module {
  func.func @main(%arg0: i32, %arg1: tensor<4xi32>, %arg2: tensor<4x2xi32>, %arg3: tensor<2x2xi32>, %arg4: tensor<4xi32>, %arg5: i32, %arg6: tensor<i32>, %arg7: tensor<4xi32>) -> tensor<i32> {
    %0 = tensor.empty() : tensor<i32>
    %1:2 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "reduction"]} ins(%arg3 : tensor<2x2xi32>) outs(%arg1, %0 : tensor<4xi32>, tensor<i32>) {
    ^bb0(%in: i32, %out: i32, %out_0: i32):
      %2 = arith.addi %out, %arg5 : i32
      linalg.yield %2, %2 : i32, i32
    } -> (tensor<4xi32>, tensor<i32>)
    return %1#1 : tensor<i32>
  }
}

