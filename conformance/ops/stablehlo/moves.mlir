// RUN: tilecheck run %s --entry static | FileCheck %s --check-prefix=STATIC
// RUN: tilecheck diff %s --entry static --on cpu
// STATIC: result0 = [0, 1, 2, 0, 1, 2]
// STATIC: result1 = [7, 7, 7, 8, 8, 8]
// STATIC: result2 = [7, 8, 7, 8]
// STATIC: result3 = [1, 2, 3, 4, 5, 6]
// STATIC: result4 = [1, 4, 2, 5, 3, 6]
// STATIC: result5 = [3, 2, 1, 6, 5, 4]
// STATIC: result6 = [1, 3, 4, 6]
// STATIC: result7 = [2, 3]
// STATIC: result8 = [1, 2, 3, 9, 5, 6]
// STATIC: result9 = [1, 2, 3, 1, 2, 3, 4, 5, 6, 4, 5, 6]
// STATIC: result10 = [0, 0, 0, 0, 0, 0, 2, 0, 3, 0]
// STATIC: result11 = [3]
func.func @static() -> (tensor<2x3xi32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<1x2xf32>, tensor<2x3xf32>, tensor<2x6xf32>, tensor<2x5xf32>, tensor<i32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %v = stablehlo.constant dense<[7.0, 8.0]> : tensor<2xf32>
  %u = stablehlo.constant dense<[[9.0]]> : tensor<1x1xf32>
  %far = stablehlo.constant dense<5> : tensor<i32>
  %before = stablehlo.constant dense<-1> : tensor<i32>
  %r0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %r1 = stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %r2 = stablehlo.broadcast %v, sizes = [2] : (tensor<2xf32>) -> tensor<2x2xf32>
  %r3 = stablehlo.reshape %m : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r4 = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %r5 = stablehlo.reverse %m, dims = [1] : tensor<2x3xf32>
  %r6 = stablehlo.slice %m [0:2, 0:3:2] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  %r7 = stablehlo.dynamic_slice %m, %before, %far, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  %r8 = stablehlo.dynamic_update_slice %m, %u, %far, %before : (tensor<2x3xf32>, tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
  %r9 = stablehlo.concatenate %m, %m, dim = 1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  %r10 = stablehlo.pad %m, %zero, low = [1, -1], high = [-1, 1], interior = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x5xf32>
  %r11 = stablehlo.get_dimension_size %m, dim = 1 : (tensor<2x3xf32>) -> tensor<i32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : tensor<2x3xi32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<1x2xf32>, tensor<2x3xf32>, tensor<2x6xf32>, tensor<2x5xf32>, tensor<i32>
}

// RUN: tilecheck run %s --entry dynamic | FileCheck %s --check-prefix=DYNAMIC
// RUN: tilecheck diff %s --entry dynamic --on cpu
// DYNAMIC: result0 = [0, 0, 1, 1, 2, 2]
// DYNAMIC: result1 = [7, 8, 7, 8, 7, 8]
// DYNAMIC: result2 = [1, 2, 3, 4, 5, 6]
// DYNAMIC: result3 = [2, 3, 5, 6]
func.func @dynamic() -> (tensor<?x?xi32>, tensor<?x2xf32>, tensor<?x?xf32>, tensor<?x?xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %v = stablehlo.constant dense<[7.0, 8.0]> : tensor<2xf32>
  %shape = stablehlo.constant dense<[3, 2]> : tensor<2xi32>
  %start = stablehlo.constant dense<[0, 1]> : tensor<2xi32>
  %limit = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %step = stablehlo.constant dense<[1, 1]> : tensor<2xi32>
  %r0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x?xi32>
  %r1 = stablehlo.dynamic_broadcast_in_dim %v, %shape, dims = [1] : (tensor<2xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %r2 = stablehlo.dynamic_reshape %m, %shape : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %r3 = stablehlo.real_dynamic_slice %m, %start, %limit, %step : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %r0, %r1, %r2, %r3 : tensor<?x?xi32>, tensor<?x2xf32>, tensor<?x?xf32>, tensor<?x?xf32>
}
