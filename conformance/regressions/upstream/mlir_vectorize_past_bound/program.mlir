func.func @main(%arg0: memref<2x2xi32>, %arg1: i32) {
  %0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[%0, %arg2] : memref<2x2xi32>
  }
  func.return
}
