module {
  func.func @main(%arg0: memref<2x2xi32, strided<[?, ?], offset: ?>>, %arg1: vector<2x2xi32>, %arg2: i32, %arg3: vector<2xi32>, %arg4: vector<2xi1>) -> (memref<2x2xi32, strided<[?, ?], offset: ?>>, vector<2x2xi32>) {
    %c0 = arith.constant 0 : index
    vector.transfer_write %arg1, %arg0[%c0, %c0] : vector<2x2xi32>, memref<2x2xi32, strided<[?, ?], offset: ?>>
    %0 = vector.transfer_read %arg0[%c0, %c0], %arg2 : memref<2x2xi32, strided<[?, ?], offset: ?>>, vector<2x2xi32>
    vector.transfer_write %arg3, %arg0[%c0, %c0], %arg4 : vector<2xi32>, memref<2x2xi32, strided<[?, ?], offset: ?>>
    return %arg0, %0 : memref<2x2xi32, strided<[?, ?], offset: ?>>, vector<2x2xi32>
  }
}

