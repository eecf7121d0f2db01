module {
  func.func @main(%arg0: f32, %arg1: tensor<2x1x1x2xf32>) -> tensor<2x1x1x2xf32> {
    %cst = arith.constant dense<0x7F800000> : tensor<2x1x1x2xf32>
    return %cst : tensor<2x1x1x2xf32>
  }
}

