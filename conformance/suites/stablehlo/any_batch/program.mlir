module @jit_any_batch attributes {jax.uses_shape_polymorphism = true, mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<?x4x5xf32>) -> (tensor<?x3x5xf32> {jax.result_info = "result[0]"}, tensor<?x4x5xf32> {jax.result_info = "result[1]"}, tensor<?x4x5xf32> {jax.result_info = "result[2]"}) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<?x4x5xf32>) -> tensor<i32>
    %1 = stablehlo.compare GE, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.custom_call @shape_assertion(%1, %0) {api_version = 2 : i32, error_message = "Input shapes do not match the polymorphic shapes specification. Expected value >= 1 for dimension variable 'b'. Using the following polymorphic shapes specifications: args[0].shape = (b, 4, 5). Obtained dimension variables: 'b' = {0} from specification 'b' for dimension args[0].shape[0] (= {0}), . Please see https://docs.jax.dev/en/latest/export/shape_poly.html#shape-assertion-errors for more details.", has_side_effect = true} : (tensor<i1>, tensor<i32>) -> ()
    %2:3 = call @_wrapped_jax_export_main(%0, %arg0) : (tensor<i32>, tensor<?x4x5xf32>) -> (tensor<?x3x5xf32>, tensor<?x4x5xf32>, tensor<?x4x5xf32>)
    return %2#0, %2#1, %2#2 : tensor<?x3x5xf32>, tensor<?x4x5xf32>, tensor<?x4x5xf32>
  }
  func.func private @_wrapped_jax_export_main(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<?x4x5xf32>) -> (tensor<?x3x5xf32> {jax.result_info = "result[0]"}, tensor<?x4x5xf32> {jax.result_info = "result[1]"}, tensor<?x4x5xf32> {jax.result_info = "result[2]"}) {
    %c = stablehlo.constant dense<5> : tensor<1xi32>
    %c_0 = stablehlo.constant dense<2> : tensor<1xi32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %c_1 = stablehlo.constant dense<4> : tensor<i32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %cst_3 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_4 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %c_5 = stablehlo.constant dense<1> : tensor<2xi32>
    %0 = stablehlo.iota dim = 0 : tensor<12xf32>
    %1 = stablehlo.reshape %0 : (tensor<12xf32>) -> tensor<2x2x3xf32>
    %2 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<2x2x3xf32>
    %3 = stablehlo.divide %1, %2 : tensor<2x2x3xf32>
    %4 = stablehlo.convolution(%arg1, %3) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<?x4x5xf32>, tensor<2x2x3xf32>) -> tensor<?x2x5xf32>
    %5 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<f32>
    %6 = "stablehlo.reduce_window"(%4, %5) <{padding = dense<[[0, 0], [0, 0], [0, 1]]> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 1, 2>, window_strides = array<i64: 1, 1, 2>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %20 = stablehlo.maximum %arg2, %arg3 : tensor<f32>
      stablehlo.return %20 : tensor<f32>
    }) : (tensor<?x2x5xf32>, tensor<f32>) -> tensor<?x2x3xf32>
    %7 = call @argsort(%arg0, %arg1) : (tensor<i32>, tensor<?x4x5xf32>) -> tensor<?x4x5xi32>
    %8 = call @take_along_axis(%arg0, %arg1, %7) : (tensor<i32>, tensor<?x4x5xf32>, tensor<?x4x5xi32>) -> tensor<?x4x5xf32>
    %9 = call @_pad(%arg0, %6, %c_2) : (tensor<i32>, tensor<?x2x3xf32>, tensor<i32>) -> tensor<?x3x5xf32>
    %10 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %11 = stablehlo.compare LT, %c_5, %10, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %12 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %13 = stablehlo.add %c_5, %12 : tensor<2xi32>
    %14 = stablehlo.select %11, %13, %c_5 : tensor<2xi1>, tensor<2xi32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [0] : (tensor<2xi32>) -> tensor<2x1xi32>
    %16 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %17 = stablehlo.concatenate %16, %c_0, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %18 = stablehlo.dynamic_broadcast_in_dim %cst, %17, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x2x5xf32>
    %19 = "stablehlo.scatter"(%arg1, %15, %18) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0, 2], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %20 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %20 : tensor<f32>
    }) : (tensor<?x4x5xf32>, tensor<2x1xi32>, tensor<?x2x5xf32>) -> tensor<?x4x5xf32>
    return %9, %8, %19 : tensor<?x3x5xf32>, tensor<?x4x5xf32>, tensor<?x4x5xf32>
  }
  func.func private @argsort(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<?x4x5xf32>) -> tensor<?x4x5xi32> {
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %c = stablehlo.constant dense<5> : tensor<1xi32>
    %c_1 = stablehlo.constant dense<4> : tensor<1xi32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %0, %c_1, %c, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %2 = stablehlo.dynamic_iota %1, dim = 2 : (tensor<3xi32>) -> tensor<?x4x5xi32>
    %3:2 = "stablehlo.sort"(%arg1, %2) <{dimension = 2 : i64, is_stable = true}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>, %arg4: tensor<i32>, %arg5: tensor<i32>):
      %4 = stablehlo.compare EQ, %arg2, %cst_0, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %5 = stablehlo.select %4, %cst_0, %arg2 : tensor<i1>, tensor<f32>
      %6 = stablehlo.compare NE, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %7 = stablehlo.select %6, %cst, %5 : tensor<i1>, tensor<f32>
      %8 = stablehlo.compare EQ, %arg3, %cst_0, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %9 = stablehlo.select %8, %cst_0, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.compare NE, %arg3, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %11 = stablehlo.select %10, %cst, %9 : tensor<i1>, tensor<f32>
      %12 = stablehlo.compare LT, %7, %11, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %12 : tensor<i1>
    }) : (tensor<?x4x5xf32>, tensor<?x4x5xi32>) -> (tensor<?x4x5xf32>, tensor<?x4x5xi32>)
    return %3#1 : tensor<?x4x5xi32>
  }
  func.func private @take_along_axis(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<?x4x5xf32>, %arg2: tensor<?x4x5xi32>) -> tensor<?x4x5xf32> {
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %c = stablehlo.constant dense<true> : tensor<i1>
    %c_0 = stablehlo.constant dense<3> : tensor<i32>
    %c_1 = stablehlo.constant dense<false> : tensor<1xi1>
    %c_2 = stablehlo.constant dense<2> : tensor<1xi32>
    %c_3 = stablehlo.constant dense<1> : tensor<1xi32>
    %c_4 = stablehlo.constant dense<5> : tensor<1xi32>
    %c_5 = stablehlo.constant dense<4> : tensor<1xi32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %c_7 = stablehlo.constant dense<4> : tensor<i32>
    %c_8 = stablehlo.constant dense<5> : tensor<i32>
    %0 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.concatenate %0, %c_5, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %2 = stablehlo.dynamic_broadcast_in_dim %c_6, %1, dims = [] : (tensor<i32>, tensor<3xi32>) -> tensor<?x4x5xi32>
    %3 = stablehlo.compare LT, %arg2, %2, SIGNED : (tensor<?x4x5xi32>, tensor<?x4x5xi32>) -> tensor<?x4x5xi1>
    %4 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %5 = stablehlo.concatenate %4, %c_5, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %6 = stablehlo.dynamic_broadcast_in_dim %c_8, %5, dims = [] : (tensor<i32>, tensor<3xi32>) -> tensor<?x4x5xi32>
    %7 = stablehlo.add %arg2, %6 : tensor<?x4x5xi32>
    %8 = stablehlo.select %3, %7, %arg2 : tensor<?x4x5xi1>, tensor<?x4x5xi32>
    %9 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %10 = stablehlo.concatenate %9, %c_5, %c_4, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %11 = stablehlo.dynamic_reshape %8, %10 : (tensor<?x4x5xi32>, tensor<4xi32>) -> tensor<?x4x5x1xi32>
    %12 = stablehlo.convert %arg0 : tensor<i32>
    %13 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %14 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %15 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %16 = stablehlo.concatenate %13, %14, %15, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %17 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %18 = stablehlo.add %c_2, %17 : tensor<1xi32>
    %19 = stablehlo.select %c_1, %18, %c_2 : tensor<1xi1>, tensor<1xi32>
    %20 = stablehlo.broadcast_in_dim %19, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %21 = "stablehlo.gather"(%16, %20) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<3xi32>, tensor<1x1xi32>) -> tensor<1xi32>
    %22 = stablehlo.subtract %21, %c_3 : tensor<1xi32>
    %23 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %24 = stablehlo.concatenate %23, %c_5, %c_4, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %25 = stablehlo.dynamic_broadcast_in_dim %c_6, %24, dims = [] : (tensor<i32>, tensor<4xi32>) -> tensor<?x4x5x1xi32>
    %26 = stablehlo.compare GE, %11, %25, SIGNED : (tensor<?x4x5x1xi32>, tensor<?x4x5x1xi32>) -> tensor<?x4x5x1xi1>
    %27 = stablehlo.broadcast_in_dim %22, dims = [3] : (tensor<1xi32>) -> tensor<1x1x1x1xi32>
    %28 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %29 = stablehlo.concatenate %28, %c_5, %c_4, %c_3, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xi32>
    %30 = stablehlo.dynamic_broadcast_in_dim %27, %29, dims = [0, 1, 2, 3] : (tensor<1x1x1x1xi32>, tensor<4xi32>) -> tensor<?x4x5x1xi32>
    %31 = stablehlo.compare LE, %11, %30, SIGNED : (tensor<?x4x5x1xi32>, tensor<?x4x5x1xi32>) -> tensor<?x4x5x1xi1>
    %32 = stablehlo.and %26, %31 : tensor<?x4x5x1xi1>
    %33 = stablehlo.reduce(%32 init: %c) applies stablehlo.and across dimensions = [3] : (tensor<?x4x5x1xi1>, tensor<i1>) -> tensor<?x4x5xi1>
    %34 = "stablehlo.gather"(%arg1, %11) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [2], operand_batching_dims = [0, 1], start_indices_batching_dims = [0, 1], start_index_map = [2], index_vector_dim = 3>, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<?x4x5xf32>, tensor<?x4x5x1xi32>) -> tensor<?x4x5xf32>
    %35 = stablehlo.reshape %arg0 : (tensor<i32>) -> tensor<1xi32>
    %36 = stablehlo.concatenate %35, %c_5, %c_4, dim = 0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xi32>
    %37 = stablehlo.dynamic_broadcast_in_dim %cst, %36, dims = [] : (tensor<f32>, tensor<3xi32>) -> tensor<?x4x5xf32>
    %38 = stablehlo.select %33, %34, %37 : tensor<?x4x5xi1>, tensor<?x4x5xf32>
    return %38 : tensor<?x4x5xf32>
  }
  func.func private @_pad(%arg0: tensor<i32> {jax.global_constant = "b"}, %arg1: tensor<?x2x3xf32>, %arg2: tensor<i32>) -> tensor<?x3x5xf32> {
    %0 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.pad %arg1, %0, low = [0, 1, 0], high = [0, 0, 2], interior = [0, 0, 0] : (tensor<?x2x3xf32>, tensor<f32>) -> tensor<?x3x5xf32>
    return %1 : tensor<?x3x5xf32>
  }
}
