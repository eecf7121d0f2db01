func.func @main(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %2:2 = scf.for %arg3 = %0 to %arg0 step %1 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (index, i32) {
    %3 = affine.min affine_map<(d0)[s0, s1] -> (s0 mod s0, s0 mod s0 * 6)>(%arg0)[%arg0, %arg0]
    scf.yield %3, %arg2 : index, i32
  }
  func.return %2#1 : i32
}
