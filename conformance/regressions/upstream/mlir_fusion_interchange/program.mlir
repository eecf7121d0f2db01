func.func @main(%arg0: memref<4x2x2xi32>, %arg1: memref<2x4x2xi32>) {
  affine.for %arg2 = 0 to 4 {
  }
  affine.for %arg3 = 0 to 4 {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.for %arg5 = 0 to 2 iter_args(%arg6 = %arg4) -> (index) {
        %1 = memref.load %arg0[%arg3, %arg5, %arg5] : memref<4x2x2xi32>
        %2 = arith.index_castui %arg6 : index to i32
        %3 = arith.xori %2, %1 : i32
        affine.store %3, %arg1[%arg3 mod 2, %arg4, %arg5 mod 2] : memref<2x4x2xi32>
        %4 = memref.load %arg1[%arg4, %arg5, %arg5] : memref<2x4x2xi32>
        %5 = arith.index_cast %4 : i32 to index
        affine.yield %5 : index
      }
    }
  }
  func.return
}
