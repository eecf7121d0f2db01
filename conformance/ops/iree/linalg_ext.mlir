// RUN: tilecheck run %s --entry scan | FileCheck %s --check-prefix=SCAN
// RUN: tilecheck run %s --entry sort | FileCheck %s --check-prefix=SORT
// RUN: tilecheck run %s --entry indexed --arg 2 | FileCheck %s --check-prefix=INDEXED
// RUN: not tilecheck run %s --entry indexed --arg 3 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: tilecheck run %s --entry map_store | FileCheck %s --check-prefix=MAP
// RUN: tilecheck run %s --entry attention | FileCheck %s --check-prefix=ATTENTION

// SCAN: result0 = [10, 11, 13]
func.func @scan() -> tensor<3xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %first = arith.constant dense<10> : tensor<i32>
  %0:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%x : tensor<3xi32>)
      outs(%x, %first : tensor<3xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %1 = arith.addi %a, %b : i32
    iree_linalg_ext.yield %1 : i32
  } -> tensor<3xi32>, tensor<i32>
  return %0#0 : tensor<3xi32>
}

// SORT: result0 = [9, 7, 4, 1]
// SORT: result1 = [9, 7]
// SORT: result2 = [1, 3]
// SORT: result3 = [1, 4, 7, 9]
func.func @sort() -> (tensor<4xi32>, tensor<2xi32>, tensor<2xi32>, tensor<4xi32>) {
  %x = arith.constant dense<[4, 9, 1, 7]> : tensor<4xi32>
  %none = arith.constant dense<-1> : tensor<2xi32>
  %0 = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %2 = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %2 : i1
  } -> tensor<4xi32>
  %1:2 = iree_linalg_ext.topk dimension(0) ins(%x : tensor<4xi32>) outs(%none, %none : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %2 = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %2 : i1
  } -> tensor<2xi32>, tensor<2xi32>
  %empty = tensor.empty() : tensor<4xi32>
  %3 = iree_linalg_ext.sort dimension(0) is_stable(true) ins(%x : tensor<4xi32>) outs(%empty : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %2 = arith.cmpi sle, %a, %b : i32
    iree_linalg_ext.yield %2 : i1
  } -> tensor<4xi32>
  return %0, %1#0, %1#1, %3 : tensor<4xi32>, tensor<2xi32>, tensor<2xi32>, tensor<4xi32>
}

// A scatter drops an update that is out of range, and a gather has nothing to give.
// INDEXED: result0 = [1, 2, 3, 4, 8, 9]
// INDEXED: result1 = [5, 6]
// BOUNDS-DAG: warning: iree_linalg_ext.scatter drops an update at index 3
// BOUNDS-DAG: undefined (out-of-bounds): iree_linalg_ext.gather
func.func @indexed(%i: i32) -> (tensor<3x2xi32>, tensor<1x2xi32>) {
  %x = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %row = arith.constant dense<[[8, 9]]> : tensor<1x2xi32>
  %indices = tensor.splat %i : tensor<1x1xi32>
  %0 = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true)
      ins(%row, %indices : tensor<1x2xi32>, tensor<1x1xi32>) outs(%x : tensor<3x2xi32>) {
  ^bb0(%new: i32, %old: i32):
    iree_linalg_ext.yield %new : i32
  } -> tensor<3x2xi32>
  %1 = iree_linalg_ext.gather dimension_map = [0] ins(%x, %indices : tensor<3x2xi32>, tensor<1x1xi32>)
      outs(%row : tensor<1x2xi32>) -> tensor<1x2xi32>
  return %0, %1 : tensor<3x2xi32>, tensor<1x2xi32>
}

// MAP: result0 = [0, 1, 2]
func.func @map_store() -> tensor<3xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %zeros = arith.constant dense<0> : tensor<3xi32>
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = iree_linalg_ext.map_store %x into %zeros {
  ^bb0(%i: index):
    %next = arith.addi %i, %c1 : index
    %fits = arith.cmpi ult, %next, %c3 : index
    iree_linalg_ext.yield %next, %fits : index, i1
  } : tensor<3xi32> into tensor<3xi32> -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// ATTENTION: result0 = [5, 5]
func.func @attention() -> tensor<1x2x1xf32> {
  %x = arith.constant dense<1.0> : tensor<1x2x1xf32>
  %values = arith.constant dense<[[[2.0], [8.0]]]> : tensor<1x2x1xf32>
  %scale = arith.constant 0.5 : f32
  %0 = iree_linalg_ext.attention {indexing_maps = [
      affine_map<(b, m, f, k, n) -> (b, m, f)>, affine_map<(b, m, f, k, n) -> (b, k, f)>,
      affine_map<(b, m, f, k, n) -> (b, k, n)>, affine_map<(b, m, f, k, n) -> ()>,
      affine_map<(b, m, f, k, n) -> (b, m, n)>]}
      ins(%x, %x, %values, %scale : tensor<1x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>, f32)
      outs(%x : tensor<1x2x1xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<1x2x1xf32>
  return %0 : tensor<1x2x1xf32>
}
