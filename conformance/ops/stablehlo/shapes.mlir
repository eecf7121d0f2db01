// RUN: tilecheck run %s --entry broadcast --arg 1 | FileCheck %s
// RUN: tilecheck diff %s --entry broadcast --arg 1 --on cpu
// RUN: not tilecheck run %s --entry broadcast --arg 2 2>&1 | FileCheck %s --check-prefix=MISMATCH
// CHECK: result0 = [11, 21, 31, 12, 22, 32]
// CHECK: result1 = [4, 2, 3]
// MISMATCH: undefined (shape){{.*}} cannot broadcast the sizes 2 and 3
func.func @broadcast(%width: index) -> (tensor<?x?xi32>, tensor<3xindex>) {
  %square = stablehlo.constant dense<[[1, 0], [2, 0]]> : tensor<2x2xi32>
  %x = tensor.extract_slice %square[0, 0] [2, %width] [1, 1] : tensor<2x2xi32> to tensor<2x?xi32>
  %y = stablehlo.constant dense<[10, 20, 30]> : tensor<3xi32>
  %p = shape.shape_of %x : tensor<2x?xi32> -> tensor<2xindex>
  %q = shape.shape_of %y : tensor<3xi32> -> tensor<1xindex>
  %r = shape.const_shape [4, 1, 1] : tensor<3xindex>
  %one = shape.cstr_broadcastable %p, %q : tensor<2xindex>, tensor<1xindex>
  %other = shape.cstr_broadcastable %p, %r : tensor<2xindex>, tensor<3xindex>
  %both = shape.assuming_all %one, %other
  %results:2 = shape.assuming %both -> (tensor<?x?xi32>, tensor<3xindex>) {
    %s = shape.broadcast %p, %q : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %a = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0, 1] : (tensor<2x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
    %b = stablehlo.dynamic_broadcast_in_dim %y, %s, dims = [1] : (tensor<3xi32>, tensor<2xindex>) -> tensor<?x?xi32>
    %sum = stablehlo.add %a, %b : tensor<?x?xi32>
    %all = shape.broadcast %q, %r, %p : tensor<1xindex>, tensor<3xindex>, tensor<2xindex> -> tensor<3xindex>
    shape.assuming_yield %sum, %all : tensor<?x?xi32>, tensor<3xindex>
  }
  return %results#0, %results#1 : tensor<?x?xi32>, tensor<3xindex>
}

// RUN: tilecheck run %s --entry select --arg 2 | FileCheck %s --check-prefix=SELECT
// RUN: tilecheck diff %s --entry select --arg 3 --on cpu
// SELECT: result0 = [3, 1, 6, 4]
// SELECT: result1 = [2, 6]
func.func @select(%count: index) -> (tensor<2x?xi32>, tensor<2xi32>) {
  %all = stablehlo.constant dense<[2, 0, 9]> : tensor<3xi32>
  %indices = tensor.extract_slice %all[0] [%count] [1] : tensor<3xi32> to tensor<?xi32>
  %table = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %each = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %columns = "stablehlo.torch_index_select"(%table, %indices) {dim = 1 : i64, batch_dims = 0 : i64}
      : (tensor<2x3xi32>, tensor<?xi32>) -> tensor<2x?xi32>
  %batched = "stablehlo.torch_index_select"(%table, %each) {dim = 1 : i64, batch_dims = 1 : i64}
      : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %columns, %batched : tensor<2x?xi32>, tensor<2xi32>
}
