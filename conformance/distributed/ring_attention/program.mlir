// One step: take the previous rank's keys (transposed) and values, fold them into the running softmax, and keep them
// for the next rank's next step. Signal 0 says that a block has been read, so its owner may replace it.
func.func @ring_attention(%keys: !dist.tensor<8x6xf32>, %values: !dist.tensor<6x8xf32>, %q: tensor<5x8xf32>,
                          %peak: tensor<5xf32>, %total: tensor<5xf32>, %out: tensor<5x8xf32>)
    -> (tensor<5xf32>, tensor<5xf32>, tensor<5x8xf32>) {
  %one = arith.constant 1 : index
  %rank = dist.rank
  %size = dist.size
  %after = arith.addi %rank, %one : index
  %next = arith.remui %after, %size : index
  %around = arith.addi %rank, %size : index
  %before = arith.subi %around, %one : index
  %previous = arith.remui %before, %size : index
  %k = dist.get %keys [0, 0] from %previous : !dist.tensor<8x6xf32> -> tensor<8x6xf32>
  %v = dist.get %values [0, 0] from %previous : !dist.tensor<6x8xf32> -> tensor<6x8xf32>
  dist.notify %previous signal 0

  %zeros = arith.constant dense<0.0> : tensor<5x6xf32>
  %scores = linalg.matmul ins(%q, %k : tensor<5x8xf32>, tensor<8x6xf32>) outs(%zeros : tensor<5x6xf32>) -> tensor<5x6xf32>
  %new_peak = linalg.reduce { arith.maximumf } ins(%scores : tensor<5x6xf32>) outs(%peak : tensor<5xf32>) dimensions = [1]
  %peaks = linalg.broadcast ins(%new_peak : tensor<5xf32>) outs(%zeros : tensor<5x6xf32>) dimensions = [1]
  %shifted = arith.subf %scores, %peaks : tensor<5x6xf32>
  %weights = math.exp %shifted : tensor<5x6xf32>
  %drop = arith.subf %peak, %new_peak : tensor<5xf32>
  %scale = math.exp %drop : tensor<5xf32>
  %old_total = arith.mulf %total, %scale : tensor<5xf32>
  %new_total = linalg.reduce { arith.addf } ins(%weights : tensor<5x6xf32>) outs(%old_total : tensor<5xf32>) dimensions = [1]
  %scales = linalg.broadcast ins(%scale : tensor<5xf32>) outs(%out : tensor<5x8xf32>) dimensions = [1]
  %old_out = arith.mulf %out, %scales : tensor<5x8xf32>
  %new_out = linalg.matmul ins(%weights, %v : tensor<5x6xf32>, tensor<6x8xf32>) outs(%old_out : tensor<5x8xf32>) -> tensor<5x8xf32>

  dist.wait %next signal 0
  dist.put %k, %keys [0, 0] : tensor<8x6xf32>, !dist.tensor<8x6xf32>
  dist.put %v, %values [0, 0] : tensor<6x8xf32>, !dist.tensor<6x8xf32>
  return %new_peak, %new_total, %new_out : tensor<5xf32>, tensor<5xf32>, tensor<5x8xf32>
}
