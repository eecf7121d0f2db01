func.func @main(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: i32) {
  %0 = memref.collapse_shape %arg0 [[0, 1]] : memref<1x1xi32> into memref<1xi32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32>
  %2 = arith.constant 0 : index
  %3 = arith.constant 0 : index
  %4 = arith.constant 0 : index
  affine.store %arg2, %arg0[%3, %4 mod 1] : memref<1x1xi32>
  affine.store %arg1, %1[%2, %3 mod 1] : memref<1x1xi32>
  func.return
}
