func.func @main(%arg0: tensor<2xf64>, %arg1: tensor<2x2xi1>) -> tensor<2x2xi1> {
  %0 = arith.constant -2.000000e+00 : f64
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0, d0)>], iterator_types = ["parallel"]} ins(%arg0, %0 : tensor<2xf64>, f64) outs(%arg1 : tensor<2x2xi1>) {
  ^bb0(%arg2: f64, %arg3: f64, %arg4: i1):
    linalg.yield %arg4 : i1
  } -> tensor<2x2xi1>
  func.return %1 : tensor<2x2xi1>
}
