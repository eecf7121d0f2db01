module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: i32) {
    %0 = vector.broadcast %arg1 : i32 to vector<4xi32>
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 1 step 4 {
      vector.transfer_write %0, %arg0[%c0, %arg2] : vector<4xi32>, memref<2x2xi32>
    }
    return
  }
}

