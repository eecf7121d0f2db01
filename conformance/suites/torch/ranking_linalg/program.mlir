#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<3x5xf32>) -> (tensor<3x5xf32>, tensor<3x5xi64>, tensor<3x5xf32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = tensor.empty() : tensor<3x5xi64>
    %1 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<3x5xi64>) {
    ^bb0(%out: i64):
      %8 = linalg.index 1 : index
      %9 = arith.index_cast %8 : index to i64
      linalg.yield %9 : i64
    } -> tensor<3x5xi64>
    %2:2 = tm_tensor.sort dimension(1) outs(%arg0, %1 : tensor<3x5xf32>, tensor<3x5xi64>) {
    ^bb0(%arg1: f32, %arg2: f32, %arg3: i64, %arg4: i64):
      %8 = arith.cmpf ole, %arg1, %arg2 : f32
      tm_tensor.yield %8 : i1
    } -> tensor<3x5xf32>, tensor<3x5xi64>
    %3 = tensor.empty() : tensor<3x5xf32>
    %4 = linalg.fill ins(%cst : f32) outs(%3 : tensor<3x5xf32>) -> tensor<3x5xf32>
    %5 = tensor.empty() : tensor<3xf32>
    %6 = linalg.fill ins(%cst : f32) outs(%5 : tensor<3xf32>) -> tensor<3xf32>
    %7:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%arg0 : tensor<3x5xf32>) outs(%4, %6 : tensor<3x5xf32>, tensor<3xf32>) {
    ^bb0(%arg1: f32, %arg2: f32):
      %8 = arith.addf %arg1, %arg2 : f32
      tm_tensor.yield %8 : f32
    } -> tensor<3x5xf32>, tensor<3xf32>
    return %2#0, %2#1, %7#0 : tensor<3x5xf32>, tensor<3x5xi64>, tensor<3x5xf32>
  }
}
