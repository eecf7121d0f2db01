module {
  func.func @main(%arg0: index, %arg1: memref<1xf32>, %arg2: f32) {
    %cast = memref.cast %arg1 : memref<1xf32> to memref<?xf32>
    %c0 = arith.constant 0 : index
    affine.store %arg2, %cast[%c0] : memref<?xf32>
    affine.for %arg3 = 0 to %arg0 {
    }
    return
  }
}

