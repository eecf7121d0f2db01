func.func @main(%arg0: i16, %arg1: index, %arg2: memref<2x1xi16>, %arg3: i16) {
  affine.for %arg4 = 0 to 6 {
    %0 = affine.for %arg5 = 0 to %arg1 iter_args(%arg6 = %arg3) -> (i16) {
      affine.store %arg6, %arg2[%arg4 mod 2, %arg5 mod 1] : memref<2x1xi16>
      affine.yield %arg0 : i16
    }
  }
  func.return
}
