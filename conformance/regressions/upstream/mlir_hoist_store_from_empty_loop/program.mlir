func.func @main(%arg0: index, %arg1: memref<1xf32>, %arg2: f32) {
  affine.for %arg3 = 0 to %arg0 {
    %0 = memref.cast %arg1 : memref<1xf32> to memref<?xf32>
    %1 = arith.constant 0 : index
    affine.store %arg2, %0[%1] : memref<?xf32>
  }
  func.return
}
