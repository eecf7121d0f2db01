func.func @main(%arg0: tensor<2x2xi32>, %arg1: vector<2x2xi32>, %arg2: i32, %arg3: vector<2xi32>, %arg4: vector<2xi1>) -> (tensor<2x2xi32>, vector<2x2xi32>) {
  %0 = arith.constant 0 : index
  %1 = vector.transfer_write %arg1, %arg0[%0, %0] : vector<2x2xi32>, tensor<2x2xi32>
  %2 = vector.transfer_read %1[%0, %0], %arg2 : tensor<2x2xi32>, vector<2x2xi32>
  %3 = vector.transfer_write %arg3, %arg0[%0, %0], %arg4 : vector<2xi32>, tensor<2x2xi32>
  func.return %3, %2 : tensor<2x2xi32>, vector<2x2xi32>
}
