module {
  func.func @main(%arg0: memref<2x3x2xi32>) {
    affine.for %arg1 = 0 to 2 {
      affine.parallel (%arg2) = (0) to (3) {
        %cast = memref.cast %arg0 : memref<2x3x2xi32> to memref<?x3x2xi32>
        %c0 = arith.constant 0 : index
        %0 = affine.load %cast[%arg1, %arg2, %c0] : memref<?x3x2xi32>
        affine.store %0, %arg0[%arg1 floordiv 2 + 1, %arg2 ceildiv 2, (%arg2 + %c0) mod 2] : memref<2x3x2xi32>
      }
    }
    return
  }
}

