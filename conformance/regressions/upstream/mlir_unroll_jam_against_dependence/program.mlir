func.func @main(%arg0: memref<4x4xi32>) {
  affine.for %arg1 = 0 to 4 {
    affine.for %arg2 = 1 to 4 {
      %0 = affine.load %arg0[%arg1, %arg2] : memref<4x4xi32>
      affine.for %arg3 = 0 to 4 {
        affine.store %0, %arg0[%arg2 + 1 - 1, %arg3] : memref<4x4xi32>
      }
    }
  }
  func.return
}
