func.func @main(%arg0: index, %arg1: f16, %arg2: f16) -> f16 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2:3 = scf.while (%arg3 = %0, %arg4 = %arg2) : (index, f16) -> (index, f16, f16) {
    %3 = arith.cmpi slt, %arg3, %arg0 : index
    scf.condition(%3) %arg3, %arg4, %arg2 : index, f16, f16
  } do {
  ^bb0(%arg5: index, %arg6: f16, %arg7: f16):
    %4 = arith.maximumf %arg7, %arg6 : f16
    %5 = arith.mulf %4, %arg1 : f16
    %6 = arith.addi %arg5, %1 : index
    scf.yield %6, %5 : index, f16
  }
  func.return %2#1 : f16
}
