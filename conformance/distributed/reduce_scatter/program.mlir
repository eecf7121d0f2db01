func.func @reduce_scatter(%boxes: !dist.tensor<8x2x3x5xf32>, %box: !dist.tensor<2x3x5xf32>,
                          %rows: !dist.tensor<8x19xi64>, %row: !dist.tensor<19xi64>) {
  dist.reduce_scatter addf %boxes into %box : !dist.tensor<8x2x3x5xf32>, !dist.tensor<2x3x5xf32>
  dist.reduce_scatter xori %rows into %row : !dist.tensor<8x19xi64>, !dist.tensor<19xi64>
  return
}
