#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
    %0 = tensor.empty() : tensor<1x1xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<1x1xi32>) outs(%0 : tensor<1x1xi32>) {
    ^bb0(%in: i32, %out: i32):
      %2 = arith.index_cast %in : i32 to index
      %extracted = tensor.extract %arg1[%2] : tensor<1xi32>
      linalg.yield %extracted : i32
    } -> tensor<1x1xi32>
    %collapsed = tensor.collapse_shape %1 [[0, 1]] : tensor<1x1xi32> into tensor<1xi32>
    return %collapsed : tensor<1xi32>
  }
}

