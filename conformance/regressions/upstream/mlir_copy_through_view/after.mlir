module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c0_0 = arith.constant 0 : index
    %c0_1 = arith.constant 0 : index
    %c0_2 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_3 = arith.constant 0 : index
    %c1_4 = arith.constant 1 : index
    %c0_5 = arith.constant 0 : index
    %c0_6 = arith.constant 0 : index
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<1x1xi32> into memref<1xi32>
    %expand_shape = memref.expand_shape %collapse_shape [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32>
    %c0_7 = arith.constant 0 : index
    %c0_8 = arith.constant 0 : index
    %c0_9 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<1x1xi32>
    %alloc_10 = memref.alloc() : memref<1x1xi32>
    affine.store %arg2, %alloc[0, 0] : memref<1x1xi32>
    affine.store %arg1, %alloc_10[0, 0] : memref<1x1xi32>
    %0 = affine.load %alloc_10[0, 0] : memref<1x1xi32>
    affine.store %0, %expand_shape[0, 0] : memref<1x1xi32>
    memref.dealloc %alloc_10 : memref<1x1xi32>
    %1 = affine.load %alloc[0, 0] : memref<1x1xi32>
    affine.store %1, %arg0[0, 0] : memref<1x1xi32>
    memref.dealloc %alloc : memref<1x1xi32>
    return
  }
}

