// RUN: tilecheck run %s | FileCheck %s
// RUN: tilecheck run %s --on cpu | FileCheck %s

// CHECK: result0 = [5, 13]
// CHECK: result1 = [1, 2]
func.func @special() -> (tensor<2xf32>, tensor<2xi32>) {
  %a = arith.constant dense<[3.0, 5.0]> : tensor<2xf32>
  %b = arith.constant dense<[4.0, 12.0]> : tensor<2xf32>
  %length = tile.libdevice "__nv_hypotf"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %exponent = tile.libdevice "__nv_ilogbf"(%a) : (tensor<2xf32>) -> tensor<2xi32>
  return %length, %exponent : tensor<2xf32>, tensor<2xi32>
}
