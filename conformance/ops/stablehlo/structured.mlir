// RUN: tilecheck run %s --entry dots | FileCheck %s --check-prefix=DOTS
// RUN: tilecheck diff %s --entry dots --on cpu
// DOTS: result0 = [-5, -8]
// DOTS: result1 = [17, 22, 27, 22, 29, 36, 27, 36, 45]
// DOTS: result2 = [20000, 25]
// DOTS: result3 = [260]
// DOTS: result4 = [4.5 + 4i]
func.func @dots() -> (tensor<2xf32>, tensor<3x3xf32>, tensor<2xi32>, tensor<bf16>, tensor<complex<f32>>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %v = stablehlo.constant dense<[1.0, 0.0, -2.0]> : tensor<3xf32>
  %i = stablehlo.constant dense<[[100, 100], [3, -4]]> : tensor<2x2xi8>
  %h = stablehlo.constant dense<[256.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xbf16>
  %ones = stablehlo.constant dense<1.0> : tensor<5xbf16>
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %w = stablehlo.constant dense<[(3.0,-1.0), (0.0,2.0)]> : tensor<2xcomplex<f32>>
  %r0 = stablehlo.dot %m, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  %r1 = stablehlo.dot_general %m, %m, contracting_dims = [0] x [0] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<3x3xf32>
  %r2 = stablehlo.dot_general %i, %i, batching_dims = [0] x [0], contracting_dims = [1] x [1], precision = [DEFAULT, HIGHEST] : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2xi32>
  %r3 = stablehlo.dot %h, %ones : (tensor<5xbf16>, tensor<5xbf16>) -> tensor<bf16>
  %r4 = stablehlo.dot %z, %w : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<complex<f32>>
  return %r0, %r1, %r2, %r3, %r4 : tensor<2xf32>, tensor<3x3xf32>, tensor<2xi32>, tensor<bf16>, tensor<complex<f32>>
}

// RUN: tilecheck run %s --entry convolutions | FileCheck %s --check-prefix=CONVOLUTIONS
// RUN: tilecheck diff %s --entry convolutions --on cpu
// CONVOLUTIONS: result0 = [10, 532, 1, 8, 0, 1, 0, 0]
// CONVOLUTIONS: result1 = [0, 32, 0, 0, 7, 0, 0, 1, 0, 0, 4, 0]
// CONVOLUTIONS: result2 = [421, 532, 2, 0]
// CONVOLUTIONS: result3 = [512, 623, 6, 8, 1, 210, 0, 3]
func.func @convolutions() -> (tensor<2x2x2xf32>, tensor<2x2x3xf32>, tensor<1x2x2xf32>, tensor<2x2x2xf32>) {
  %x = stablehlo.constant dense<[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], [[0.0, 1.0, 0.0], [1.0, 0.0, 2.0]]]> : tensor<2x2x3xf32>
  %k = stablehlo.constant dense<[[[1.0, 10.0]], [[-1.0, 2.0]]]> : tensor<2x1x2xf32>
  %full = stablehlo.constant dense<[[[1.0, 10.0], [100.0, 0.0]], [[0.0, 1.0], [1.0, 0.0]]]> : tensor<2x2x2xf32>
  %r0 = stablehlo.convolution(%x, %full) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2], pad = [[1, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2x3xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %r1 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {lhs_dilate = [2], rhs_dilate = [2], pad = [[-1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<2x2x3xf32>, tensor<2x1x2xf32>) -> tensor<2x2x3xf32>
  %r2 = stablehlo.convolution(%x, %full) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {} {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<2x2x3xf32>, tensor<2x2x2xf32>) -> tensor<1x2x2xf32>
  %r3 = stablehlo.convolution(%x, %full) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x2x3xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %r0, %r1, %r2, %r3 : tensor<2x2x2xf32>, tensor<2x2x3xf32>, tensor<1x2x2xf32>, tensor<2x2x2xf32>
}

// RUN: tilecheck run %s --entry reductions | FileCheck %s --check-prefix=REDUCTIONS
// RUN: tilecheck diff %s --entry reductions --on cpu
// REDUCTIONS: result0 = [6, 15]
// REDUCTIONS: result1 = [2, 4, 5, 10]
// REDUCTIONS: result2 = [0, 0, 0, 0, 0, 30]
// REDUCTIONS: result3 = [1, 1, 2, 3, 3]
// REDUCTIONS: result4 = [1, 4, 3, 0, 2]
// REDUCTIONS: result5 = [1, 4, 9, 16, 25, 36]
func.func @reductions() -> (tensor<2xf32>, tensor<2x2xf32>, tensor<2x3xf32>, tensor<5xi32>, tensor<5xi32>, tensor<2x3xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %source = stablehlo.constant dense<[[10.0, 20.0]]> : tensor<1x2xf32>
  %keys = stablehlo.constant dense<[3, 1, 3, 2, 1]> : tensor<5xi32>
  %places = stablehlo.iota dim = 0 : tensor<5xi32>
  %r0 = stablehlo.reduce(%m init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %r1 = "stablehlo.reduce_window"(%m, %zero) <{window_dimensions = array<i64: 1, 2>, window_dilations = array<i64: 1, 2>, padding = dense<[[0, 0], [1, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %s = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x2xf32>
  %r2 = "stablehlo.select_and_scatter"(%m, %source, %zero) <{window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 1, 1>, padding = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %s = stablehlo.compare GE, %p, %q : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %s : tensor<i1>
  }, {
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %s = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<1x2xf32>, tensor<f32>) -> tensor<2x3xf32>
  %r3, %r4 = "stablehlo.sort"(%keys, %places) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%p: tensor<i32>, %q: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
    %s = stablehlo.compare LT, %p, %q : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %s : tensor<i1>
  }) : (tensor<5xi32>, tensor<5xi32>) -> (tensor<5xi32>, tensor<5xi32>)
  %r5 = "stablehlo.map"(%m, %m) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %s = stablehlo.multiply %p, %q : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : tensor<2xf32>, tensor<2x2xf32>, tensor<2x3xf32>, tensor<5xi32>, tensor<5xi32>, tensor<2x3xf32>
}

// RUN: tilecheck run %s --entry indexing | FileCheck %s --check-prefix=INDEXING
// RUN: tilecheck diff %s --entry indexing --on cpu
// INDEXING: result0 = [2, 5, 3, 6, 2, 5, 1, 4]
// INDEXING: result1 = [3, 4]
// INDEXING: result2 = [1, 62, 3, 4, 85, 6]
func.func @indexing() -> (tensor<4x2xf32>, tensor<2xf32>, tensor<2x3xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %at = stablehlo.constant dense<[[1], [7], [1], [-1]]> : tensor<4x1xi32>
  %each = stablehlo.constant dense<[[2], [0]]> : tensor<2x1xui8>
  %updates = stablehlo.constant dense<[[10.0, 20.0], [30.0, 40.0], [50.0, 60.0], [70.0, 80.0]]> : tensor<4x2xf32>
  %r0 = "stablehlo.gather"(%m, %at) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 2, 1>}> : (tensor<2x3xf32>, tensor<4x1xi32>) -> tensor<4x2xf32>
  %r1 = "stablehlo.gather"(%m, %each) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x3xf32>, tensor<2x1xui8>) -> tensor<2xf32>
  %r2 = "stablehlo.scatter"(%m, %at, %updates) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %s = stablehlo.add %p, %q : tensor<f32>
    stablehlo.return %s : tensor<f32>
  }) : (tensor<2x3xf32>, tensor<4x1xi32>, tensor<4x2xf32>) -> tensor<2x3xf32>
  return %r0, %r1, %r2 : tensor<4x2xf32>, tensor<2xf32>, tensor<2x3xf32>
}
