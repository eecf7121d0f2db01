func.func @allgather(%box: !dist.tensor<2x3x5xf32>, %boxes: !dist.tensor<8x2x3x5xf32>,
                     %row: !dist.tensor<19xi16>, %rows: !dist.tensor<8x19xi16>) {
  dist.allgather %box into %boxes : !dist.tensor<2x3x5xf32>, !dist.tensor<8x2x3x5xf32>
  dist.allgather %row into %rows : !dist.tensor<19xi16>, !dist.tensor<8x19xi16>
  return
}
