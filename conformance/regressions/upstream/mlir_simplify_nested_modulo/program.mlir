func.func @main(%arg0: memref<2xi1>, %arg1: memref<2xi1>) {
  %0 = arith.constant 2 : index
  %1 = arith.constant 2 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 1 : index
  affine.if affine_set<(d0)[s0, s1] : (s1 floordiv 3 >= 0, s0 mod 2 mod s1 - 2 >= 0)>(%1)[%0, %2] {
    %4 = memref.load %arg0[%3] : memref<2xi1>
    memref.store %4, %arg1[%3] : memref<2xi1>
  }
  func.return
}
