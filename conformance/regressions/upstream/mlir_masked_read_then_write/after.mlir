module {
  func.func @main(%arg0: f16, %arg1: vector<3xi1>, %arg2: tensor<3xf16>, %arg3: tensor<3xf16>) -> tensor<3xf16> {
    return %arg2 : tensor<3xf16>
  }
}

