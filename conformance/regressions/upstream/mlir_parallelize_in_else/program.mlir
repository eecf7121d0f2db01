func.func @main(%arg0: index, %arg1: memref<?xi16>, %arg2: memref<?x1xi16>) {
  %0 = arith.constant -2 : index
  affine.if affine_set<()[s0, s1] : (s1 * 2 * 6 - 67 == 0)>()[%0, %arg0] {
  } else {
    affine.for %arg3 = 0 to 2 {
      %1 = affine.load %arg1[%arg3] : memref<?xi16>
      affine.store %1, %arg2[0, %arg3 mod 1] : memref<?x1xi16>
    }
  }
  func.return
}
