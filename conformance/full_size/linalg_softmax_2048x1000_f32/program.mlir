func.func @softmax(%x: tensor<2048x1000xf32>) -> tensor<2048x1000xf32> {
  %empty = tensor.empty() : tensor<2048x1000xf32>
  %y = linalg.softmax dimension(1) ins(%x : tensor<2048x1000xf32>) outs(%empty : tensor<2048x1000xf32>) -> tensor<2048x1000xf32>
  return %y : tensor<2048x1000xf32>
}
