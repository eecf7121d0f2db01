module {
  func.func @main(%arg0: index, %arg1: f16, %arg2: f16) -> f16 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0:3 = scf.while (%arg3 = %c0, %arg4 = %arg2) : (index, f16) -> (index, f16, f16) {
      %1 = arith.cmpi slt, %arg3, %arg0 : index
      scf.condition(%1) %arg3, %arg4, %arg2 : index, f16, f16
    } do {
    ^bb0(%arg3: index, %arg4: f16, %arg5: f16):
      %1 = arith.cmpf ugt, %arg5, %arg4 : f16
      %2 = arith.select %1, %arg5, %arg4 : f16
      %3 = arith.cmpf uno, %arg4, %arg4 : f16
      %4 = arith.select %3, %arg4, %2 : f16
      %5 = arith.mulf %4, %arg1 : f16
      %6 = arith.addi %arg3, %c1 : index
      scf.yield %6, %5 : index, f16
    }
    return %0#1 : f16
  }
}

