// Each rank has some columns of the first layer and the same rows of the second, so the outputs add up.
func.func @mlp(%y: !dist.tensor<5x12xf32>, %x: tensor<5x12xf32>, %up: tensor<12x7xf32>, %down: tensor<7x12xf32>) {
  %zeros = arith.constant dense<0.0> : tensor<5x7xf32>
  %start = arith.constant dense<0.0> : tensor<5x12xf32>
  %hidden = linalg.matmul ins(%x, %up : tensor<5x12xf32>, tensor<12x7xf32>) outs(%zeros : tensor<5x7xf32>) -> tensor<5x7xf32>
  %active = arith.maximumf %hidden, %zeros : tensor<5x7xf32>
  %part = linalg.matmul ins(%active, %down : tensor<5x7xf32>, tensor<7x12xf32>) outs(%start : tensor<5x12xf32>) -> tensor<5x12xf32>
  dist.put %part, %y [0, 0] : tensor<5x12xf32>, !dist.tensor<5x12xf32>
  dist.allreduce addf %y : !dist.tensor<5x12xf32>
  return
}
