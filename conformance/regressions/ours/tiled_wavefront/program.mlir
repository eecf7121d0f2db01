func.func @main(%arg0: memref<4x5xi32>) {
  affine.for %arg1 = 1 to 4 {
    affine.for %arg2 = 0 to 4 {
      %0 = affine.load %arg0[%arg1 - 1, %arg2 + 1] : memref<4x5xi32>
      affine.store %0, %arg0[%arg1, %arg2] : memref<4x5xi32>
    }
  }
  func.return
}
