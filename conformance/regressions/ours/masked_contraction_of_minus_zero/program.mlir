func.func @main(%arg0: vector<2x2xf32>, %arg1: vector<2xf32>, %arg2: vector<2x2xi1>) -> vector<2xf32> {
  %0 = arith.constant dense<2.000000e+00> : vector<2xf32>
  %1 = vector.mask %arg2 {
    %2 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} %arg0, %0, %arg1 : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
    vector.yield %2 : vector<2xf32>
  } : vector<2x2xi1> -> vector<2xf32>
  func.return %1 : vector<2xf32>
}
