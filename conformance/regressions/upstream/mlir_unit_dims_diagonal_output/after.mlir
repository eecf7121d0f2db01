#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0) -> (d0, d0)>
module {
  func.func @main(%arg0: tensor<2xf64>, %arg1: tensor<2x2xi1>) -> tensor<2x2xi1> {
    %cst = arith.constant -2.000000e+00 : f64
    %0 = tensor.empty() : tensor<2x2xi1>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map2], iterator_types = ["parallel"]} ins(%arg0, %cst, %arg1 : tensor<2xf64>, f64, tensor<2x2xi1>) outs(%0 : tensor<2x2xi1>) {
    ^bb0(%in: f64, %in_0: f64, %in_1: i1, %out: i1):
      linalg.yield %in_1 : i1
    } -> tensor<2x2xi1>
    return %1 : tensor<2x2xi1>
  }
}

