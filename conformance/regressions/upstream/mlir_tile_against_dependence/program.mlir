func.func @main(%arg0: memref<4x2xi64>) {
  affine.for %arg1 = 0 to 8 {
    affine.for %arg2 = 0 to 4 {
      affine.for %arg3 = 0 to 4 {
        %0 = affine.load %arg0[%arg2, %arg3 mod 2] : memref<4x2xi64>
        affine.store %0, %arg0[3, %arg1 mod 2] : memref<4x2xi64>
      }
    }
  }
  func.return
}
