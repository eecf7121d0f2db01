func.func @main() -> f32 {
  %0 = arith.constant 1.000000e+00 : f32
  %1 = arith.constant 4.000000e+00 : f32
  %2:2 = affine.for %arg0 = 0 to 4 iter_args(%arg1 = %0, %arg2 = %1) -> (f32, f32) {
    %3 = arith.mulf %arg1, %arg2 : f32
    affine.yield %3, %arg1 : f32, f32
  }
  func.return %2#0 : f32
}
