module {
  func.func @main(%arg0: f32, %arg1: vector<2xi1>, %arg2: vector<2xf32>) -> f32 {
    %0 = llvm.mlir.constant(dense<-1.401300e-45> : vector<2xf32>) : vector<2xf32>
    %1 = llvm.select %arg1, %arg2, %0 : vector<2xi1>, vector<2xf32>
    %2 = llvm.intr.vector.reduce.fmaximum(%1) : (vector<2xf32>) -> f32
    %3 = llvm.intr.maximum(%2, %arg0) : (f32, f32) -> f32
    return %3 : f32
  }
}

