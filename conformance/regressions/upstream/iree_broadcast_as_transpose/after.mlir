#map = affine_map<(d0, d1, d2, d3) -> (d2, d3, d1, d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
    %0 = tensor.empty() : tensor<2x2x2x2xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<2x2x2x2xf32>) outs(%0 : tensor<2x2x2x2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2x2x2x2xf32>
    return %1 : tensor<2x2x2x2xf32>
  }
}

