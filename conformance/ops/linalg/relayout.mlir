// RUN: tilecheck run %s --entry pack | FileCheck %s --check-prefix=PACK
// RUN: tilecheck run %s --entry softmax | FileCheck %s --check-prefix=SOFTMAX

// PACK: result0 = [1, 2, 4, 5, 3, 9, 6, 9]
// PACK: result1 = [1, 2, 3, 4, 5, 6]
// PACK: result2 = [1, 4, 2, 5, 3, 6]
func.func @pack() -> (tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<1x1x3x2xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %nine = arith.constant 9 : i32
  %tiles = tensor.empty() : tensor<2x2x2xi32>
  %0 = linalg.pack %x padding_value(%nine : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %tiles : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %plain = tensor.empty() : tensor<2x3xi32>
  %1 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %plain : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %tile = tensor.empty() : tensor<1x1x3x2xi32>
  %2 = tensor.pack %x inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %tile : tensor<2x3xi32> -> tensor<1x1x3x2xi32>
  return %0, %1, %2 : tensor<2x2x2xi32>, tensor<2x3xi32>, tensor<1x1x3x2xi32>
}

// SOFTMAX: result0 = [0.5, 0, 0.5, 1]
// SOFTMAX: result1 = [1, 0, 0.5, 0.5]
func.func @softmax() -> (tensor<2x2xf32>, memref<2x2xf32>) {
  %x = arith.constant dense<[[500.0, -500.0], [500.0, 500.0]]> : tensor<2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %0 = linalg.softmax dimension(0) ins(%x : tensor<2x2xf32>) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %buffer = bufferization.to_buffer %x : tensor<2x2xf32> to memref<2x2xf32>
  linalg.softmax dimension(1) ins(%buffer : memref<2x2xf32>) outs(%buffer : memref<2x2xf32>)
  return %0, %buffer : tensor<2x2xf32>, memref<2x2xf32>
}
