func.func @main(%arg0: index, %arg1: index) -> index {
  %0 = arith.constant -124 : i8
  %1 = arith.constant 7 : i8
  %2 = arith.constant 2 : i8
  %3 = scf.for %arg2 = %0 to %1 step %2 iter_args(%arg3 = %arg0) -> (index) : i8 {
    scf.yield %arg1 : index
  }
  func.return %3 : index
}
