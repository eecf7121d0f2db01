// RUN: tilecheck run %s --entry reduce | FileCheck %s --check-prefix=REDUCE
// RUN: tilecheck run %s --entry products | FileCheck %s --check-prefix=PRODUCTS
// RUN: tilecheck run %s --entry images | FileCheck %s --check-prefix=IMAGES
// The expected values agree with the TOSA reference model.

// REDUCE: result0 = [11, -8]
// REDUCE: result1 = [5, 2]
// REDUCE: result2 = [1, -6]
// REDUCE: result3 = [-4, 10, -3]
// REDUCE: result4 = [0]
// REDUCE: result5 = [1]
// REDUCE: result6 = [1, 1]
// REDUCE: result7 = [0, 2]
// REDUCE: result8 = [1]
// REDUCE: result9 = [0]
// REDUCE: result10 = [-inf]
func.func @reduce() -> (tensor<2x1xi32>, tensor<2x1xi32>, tensor<2x1xi32>, tensor<1x3xf32>, tensor<1xi1>, tensor<1xi1>, tensor<2xi32>, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<1xf32>) {
  %c0 = "tosa.const"() <{values = dense<[[1, 5, 5], [-4, 2, -6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %0 = tosa.reduce_sum %c0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %1 = tosa.reduce_max %c0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %2 = tosa.reduce_min %c0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  %c1 = "tosa.const"() <{values = dense<[[1.0, 5.0, 0.5], [-4.0, 2.0, -6.0]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %3 = tosa.reduce_product %c1 {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  %c2 = "tosa.const"() <{values = dense<[true, true, false, false]> : tensor<4xi1>}> : () -> tensor<4xi1>
  %4 = tosa.reduce_all %c2 {axis = 0 : i32} : (tensor<4xi1>) -> tensor<1xi1>
  %5 = tosa.reduce_any %c2 {axis = 0 : i32} : (tensor<4xi1>) -> tensor<1xi1>
  %c3 = "tosa.const"() <{values = dense<[[1, 5, 5], [-4, 2, -6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %6 = tosa.argmax %c3 {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2xi32>
  %7 = tosa.argmin %c3 {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2xi32>
  %c4 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, -2.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %8 = tosa.argmax %c4 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
  %9 = tosa.argmax %c4 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<i32>
  %c5 = "tosa.const"() <{values = dense<0xFF800000> : tensor<2xf32>}> : () -> tensor<2xf32>
  %10 = tosa.reduce_max %c5 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : tensor<2x1xi32>, tensor<2x1xi32>, tensor<2x1xi32>, tensor<1x3xf32>, tensor<1xi1>, tensor<1xi1>, tensor<2xi32>, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<1xf32>
}

// PRODUCTS: result0 = [16, 21]
// PRODUCTS: result1 = [13, 23]
// PRODUCTS: result2 = [-10, 13, -489]
// PRODUCTS: result3 = [10, 20, 13, 24, 17, 30, -5, 0, 17, 26, -373, -488]
// PRODUCTS: result4 = [310.5]
// PRODUCTS: result5 = [11, 12, 12, 14, 13, 16, 10, 6, 2, 15, 20, -118, -246, 10]
func.func @products() -> (tensor<1x1x2xi32>, tensor<1x1x2xi32>, tensor<1x1x3x1xi32>, tensor<1x2x3x2xi32>, tensor<1x1x1x1x1xf32>, tensor<1x2x7x1xi32>) {
  %c0 = "tosa.const"() <{values = dense<[[[1, 2]]]> : tensor<1x1x2xi8>}> : () -> tensor<1x1x2xi8>
  %c1 = "tosa.const"() <{values = dense<[[[3, 4], [5, 6]]]> : tensor<1x2x2xi8>}> : () -> tensor<1x2x2xi8>
  %c2 = "tosa.const"() <{values = dense<-1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c3 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %c0, %c1, %c2, %c3 : (tensor<1x1x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2xi32>
  %1 = tosa.matmul_t %c0, %c1, %c2, %c3 : (tensor<1x1x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x2xi32>
  %c4 = "tosa.const"() <{values = dense<[[[[1], [2], [3]], [[-4], [5], [-128]]]]> : tensor<1x2x3x1xi8>}> : () -> tensor<1x2x3x1xi8>
  %c5 = "tosa.const"() <{values = dense<[[[[1], [2]], [[3], [4]]]]> : tensor<1x2x2x1xi8>}> : () -> tensor<1x2x2x1xi8>
  %c6 = "tosa.const"() <{values = dense<10> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c7 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.conv2d %c4, %c5, %c6, %c3, %c7 {pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x2x3x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi32>
  %c8 = "tosa.const"() <{values = dense<[[[[1, 2]], [[3, 4]]]]> : tensor<1x2x1x2xi8>}> : () -> tensor<1x2x1x2xi8>
  %c9 = "tosa.const"() <{values = dense<[10, 20]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = tosa.depthwise_conv2d %c4, %c8, %c9, %c3, %c7 {pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = i32} : (tensor<1x2x3x1xi8>, tensor<1x2x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x2xi32>
  %c10 = "tosa.const"() <{values = dense<[[[[[1.0]]], [[[2.0]]], [[[3.0]]]]]> : tensor<1x3x1x1x1xf32>}> : () -> tensor<1x3x1x1x1xf32>
  %c11 = "tosa.const"() <{values = dense<[[[[[10.0]]], [[[100.0]]]]]> : tensor<1x2x1x1x1xf32>}> : () -> tensor<1x2x1x1x1xf32>
  %c12 = "tosa.const"() <{values = dense<0.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c13 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = tosa.conv3d %c10, %c11, %c12, %c13, %c13 {pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 2, 1, 1>, acc_type = f32} : (tensor<1x3x1x1x1xf32>, tensor<1x2x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1x1xf32>
  %c14 = "tosa.const"() <{values = dense<[[[[1], [2]]]]> : tensor<1x1x2x1xi8>}> : () -> tensor<1x1x2x1xi8>
  %5 = tosa.transpose_conv2d %c4, %c14, %c6, %c7, %c7 {out_pad = array<i64: 0, 0, 0, 1>, stride = array<i64: 1, 2>, acc_type = i32} : (tensor<1x2x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x7x1xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<1x1x2xi32>, tensor<1x1x2xi32>, tensor<1x1x3x1xi32>, tensor<1x2x3x2xi32>, tensor<1x1x1x1x1xf32>, tensor<1x2x7x1xi32>
}

// IMAGES: result0 = [5, 5, 3]
// IMAGES: result1 = [-1, 2, -29]
// IMAGES: result2 = [1, 2, 2, 3, 3, -4, 5, 5, -128, -128]
// IMAGES: result3 = [2, 3, 4, 5, 6, -8, 1, 10, -123, -256]
// IMAGES: result4 = [11, -3, -5, 1]
// IMAGES: result5 = [0, {{-?[0-9.]+e-16}}, {{-?[0-9.]+e-16}}, {{-?[0-9.]+e-16}}]
// IMAGES: result6 = [3, -1]
// IMAGES: result7 = [8, -2]
func.func @images() -> (tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>, tensor<1x2x5x1xi8>, tensor<1x2x5x1xi32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x1x2xf32>, tensor<1x1x2xf32>) {
  %c0 = "tosa.const"() <{values = dense<[[[[1], [2], [3]], [[-4], [5], [-128]]]]> : tensor<1x2x3x1xi8>}> : () -> tensor<1x2x3x1xi8>
  %0 = tosa.max_pool2d %c0 {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 1>} : (tensor<1x2x3x1xi8>) -> tensor<1x1x3x1xi8>
  %c1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.avg_pool2d %c0, %c1, %c2 {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>, acc_type = i32} : (tensor<1x2x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi8>
  %c3 = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c4 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.resize %c0, %c3, %c4, %c4 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x5x1xi8>
  %3 = tosa.resize %c0, %c3, %c4, %c4 {mode = BILINEAR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x5x1xi32>
  %c5 = "tosa.const"() <{values = dense<[[[1.0, 2.0], [3.0, 5.0]]]> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
  %4, %5 = tosa.rfft2d %c5 : (tensor<1x2x2xf32>) -> (tensor<1x2x2xf32>, tensor<1x2x2xf32>)
  %c6 = "tosa.const"() <{values = dense<[[[1.0, 2.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %c7 = "tosa.const"() <{values = dense<[[[3.0, 5.0]]]> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %6, %7 = tosa.fft2d %c6, %c7 {inverse = false} : (tensor<1x1x2xf32>, tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>, tensor<1x2x5x1xi8>, tensor<1x2x5x1xi32>, tensor<1x2x2xf32>, tensor<1x2x2xf32>, tensor<1x1x2xf32>, tensor<1x1x2xf32>
}
