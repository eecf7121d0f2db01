func.func @main(%arg0: memref<2x3x2xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 3 {
      %0 = memref.cast %arg0 : memref<2x3x2xi32> to memref<?x3x2xi32>
      %1 = arith.constant 0 : index
      %2 = affine.load %0[%arg1, %arg2, %1] : memref<?x3x2xi32>
      affine.store %2, %arg0[%arg1 floordiv 2 + 1, %arg2 ceildiv 2, (%1 + %arg2) mod 2] : memref<2x3x2xi32>
    }
  }
  func.return
}
