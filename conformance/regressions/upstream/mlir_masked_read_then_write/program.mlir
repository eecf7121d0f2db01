func.func @main(%arg0: f16, %arg1: vector<3xi1>, %arg2: tensor<3xf16>, %arg3: tensor<3xf16>) -> tensor<3xf16> {
  %0 = arith.constant 0 : index
  %1 = vector.transfer_read %arg2[%0], %arg0, %arg1 : tensor<3xf16>, vector<3xf16>
  %2 = vector.transfer_write %1, %arg3[%0] : vector<3xf16>, tensor<3xf16>
  func.return %2 : tensor<3xf16>
}
