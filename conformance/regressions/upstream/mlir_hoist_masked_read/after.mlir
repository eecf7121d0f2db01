module {
  func.func @main(%arg0: f32, %arg1: index, %arg2: vector<7xi1>) -> tensor<?xf32> {
    %c8 = arith.constant 8 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %0 = tensor.empty(%c8) : tensor<?xf32>
    %1 = linalg.fill ins(%arg0 : f32) outs(%0 : tensor<?xf32>) -> tensor<?xf32>
    %2 = vector.transfer_read %1[%arg1], %arg0, %arg2 : tensor<?xf32>, vector<7xf32>
    %3:2 = scf.for %arg3 = %c2 to %c4 step %c1 iter_args(%arg4 = %1, %arg5 = %2) -> (tensor<?xf32>, vector<7xf32>) {
      %5 = arith.addf %arg5, %arg5 : vector<7xf32>
      scf.yield %arg4, %5 : tensor<?xf32>, vector<7xf32>
    }
    %4 = vector.transfer_write %3#1, %3#0[%arg1] : vector<7xf32>, tensor<?xf32>
    return %4 : tensor<?xf32>
  }
}

