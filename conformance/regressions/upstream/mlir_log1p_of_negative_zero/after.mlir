module {
  func.func @main(%arg0: bf16) -> bf16 {
    %0 = llvm.mlir.constant(1.000000e+00 : bf16) : bf16
    %1 = llvm.fadd %0, %arg0 : bf16
    %2 = llvm.intr.log(%1) : (bf16) -> bf16
    return %2 : bf16
  }
}

