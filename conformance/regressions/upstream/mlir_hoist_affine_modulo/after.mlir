#map = affine_map<(d0)[s0, s1] -> (s0 mod s0, (s0 mod s0) * 6)>
module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = affine.min #map(%arg0)[%arg0, %arg0]
    %1:2 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (index, i32) {
      scf.yield %0, %arg2 : index, i32
    }
    return %1#1 : i32
  }
}

