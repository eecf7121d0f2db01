module {
  func.func @main(%arg0: memref<2xi1>, %arg1: memref<2xi1>) {
    %c2 = arith.constant 2 : index
    %c2_0 = arith.constant 2 : index
    %c2_1 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg0[%c1] : memref<2xi1>
    memref.store %0, %arg1[%c1] : memref<2xi1>
    return
  }
}

