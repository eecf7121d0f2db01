func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %0 = "stablehlo.gather"(%arg1, %arg0) {dimension_numbers = #stablehlo.gather<offset_dims = [], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>} : (tensor<1xi32>, tensor<1x1xi32>) -> tensor<1xi32>
  func.return %0 : tensor<1xi32>
}
