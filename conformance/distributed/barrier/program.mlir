// Each rank gives a box out of what the next rank wrote before the barrier.
func.func @barrier(%window: !dist.tensor<3x5x7xf32>, %x: tensor<3x5x7xf32>) -> tensor<2x3x4xf32> {
  %one = arith.constant 1 : index
  %rank = dist.rank
  %size = dist.size
  %after = arith.addi %rank, %one : index
  %next = arith.remui %after, %size : index
  dist.put %x, %window [0, 0, 0] : tensor<3x5x7xf32>, !dist.tensor<3x5x7xf32>
  dist.barrier
  %box = dist.get %window [1, 2, 3] from %next : !dist.tensor<3x5x7xf32> -> tensor<2x3x4xf32>
  return %box : tensor<2x3x4xf32>
}
