func.func @main(%arg0: index, %arg1: tensor<1x1xf32>, %arg2: f32) -> tensor<1x1xf32> {
  %0 = arith.constant dense<7.500000e-01> : tensor<1x1xf32>
  %1 = scf.index_switch %arg0 -> tensor<1x1xf32>
  case 1 {
    scf.yield %0 : tensor<1x1xf32>
  }
  default {
    scf.yield %arg1 : tensor<1x1xf32>
  }
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%1, %arg1 : tensor<1x1xf32>, tensor<1x1xf32>) outs(%1 : tensor<1x1xf32>) {
  ^bb0(%arg3: f32, %arg4: f32, %arg5: f32):
    linalg.yield %arg2 : f32
  } -> tensor<1x1xf32>
  func.return %2 : tensor<1x1xf32>
}
