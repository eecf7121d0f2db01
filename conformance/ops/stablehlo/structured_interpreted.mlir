// RUN: tilecheck run %s --entry dynamic | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: result0 = [2, 3, 5, 6]
// DYNAMIC: result1 = [3, 8, 14]
func.func @dynamic() -> (tensor<?x?xf32>, tensor<1x1x?xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %at = stablehlo.constant dense<[1]> : tensor<1xi32>
  %sizes = stablehlo.constant dense<[2, 2]> : tensor<2xi32>
  %x = stablehlo.constant dense<[[[1.0, 2.0, 3.0]]]> : tensor<1x1x3xf32>
  %padding = stablehlo.constant dense<[[2, 0]]> : tensor<1x2xi32>
  %r0 = "stablehlo.dynamic_gather"(%m, %at, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [1]>}> : (tensor<2x3xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r1 = "stablehlo.dynamic_conv"(%x, %x, %padding) <{dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>, batch_group_count = 1 : i64, feature_group_count = 1 : i64}> : (tensor<1x1x3xf32>, tensor<1x1x3xf32>, tensor<1x2xi32>) -> tensor<1x1x?xf32>
  return %r0, %r1 : tensor<?x?xf32>, tensor<1x1x?xf32>
}
