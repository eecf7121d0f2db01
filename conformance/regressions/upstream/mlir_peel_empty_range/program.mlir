func.func @main(%arg0: index, %arg1: index) -> i32 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 0 : i32
  %2 = arith.constant 1 : i32
  %3 = scf.for %arg2 = %0 to %arg0 step %arg1 iter_args(%arg3 = %1) -> (i32) {
    scf.yield %2 : i32
  }
  func.return %3 : i32
}
