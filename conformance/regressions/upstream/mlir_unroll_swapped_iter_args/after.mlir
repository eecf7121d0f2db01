module {
  func.func @main() -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    %cst_0 = arith.constant 4.000000e+00 : f32
    %0 = arith.mulf %cst, %cst_0 : f32
    %1 = arith.mulf %0, %cst : f32
    %2 = arith.mulf %1, %cst : f32
    %3 = arith.mulf %2, %cst : f32
    return %3 : f32
  }
}

