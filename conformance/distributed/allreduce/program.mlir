func.func @allreduce(%sums: !dist.tensor<3x5x7xf32>, %largest: !dist.tensor<301xi32>) {
  dist.allreduce addf %sums : !dist.tensor<3x5x7xf32>
  dist.allreduce maxsi %largest : !dist.tensor<301xi32>
  return
}
