func.func @main(%arg0: f32, %arg1: index, %arg2: vector<7xi1>) -> tensor<?xf32> {
  %0 = arith.constant 8 : index
  %1 = arith.constant 2 : index
  %2 = arith.constant 4 : index
  %3 = arith.constant 1 : index
  %4 = tensor.empty(%0) : tensor<?xf32>
  %5 = linalg.fill ins(%arg0 : f32) outs(%4 : tensor<?xf32>) -> tensor<?xf32>
  %6 = scf.for %arg5 = %1 to %2 step %3 iter_args(%arg6 = %5) -> (tensor<?xf32>) {
    %7 = vector.transfer_read %arg6[%arg1], %arg0, %arg2 : tensor<?xf32>, vector<7xf32>
    %8 = arith.addf %7, %7 : vector<7xf32>
    %9 = vector.transfer_write %8, %arg6[%arg1] : vector<7xf32>, tensor<?xf32>
    scf.yield %9 : tensor<?xf32>
  }
  func.return %6 : tensor<?xf32>
}
