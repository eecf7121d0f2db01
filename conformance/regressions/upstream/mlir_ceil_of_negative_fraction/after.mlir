module {
  func.func @main(%arg0: bf16) -> bf16 {
    %cst = arith.constant 1.000000e+00 : bf16
    %cst_0 = arith.constant 0.000000e+00 : bf16
    %0 = arith.fptosi %arg0 : bf16 to i64
    %1 = arith.sitofp %0 : i64 to bf16
    %2 = math.copysign %1, %arg0 : bf16
    %3 = arith.cmpf ogt, %arg0, %2 : bf16
    %4 = arith.select %3, %cst, %cst_0 : bf16
    %5 = arith.addf %2, %4 : bf16
    return %5 : bf16
  }
}

