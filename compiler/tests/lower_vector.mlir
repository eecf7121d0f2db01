// RUN: tilecheck opt %s --passes lower-vector | FileCheck %s --implicit-check-not=vector.

// A permutation becomes strides, and only the dimension that is not in bounds gets a valid extent.
// CHECK-LABEL: func.func @transposed(
// CHECK: %[[LEFT:.*]] = arith.subi %{{.*}}, %arg1
// CHECK: tile.load %arg0[%{{.*}}] strides [1, 16] valid [4, %[[LEFT]]] fill %arg2
func.func @transposed(%grid: memref<8x16xf32>, %i: index, %pad: f32) -> vector<4x2xf32> {
  %v = vector.transfer_read %grid[%i, %i], %pad
      {permutation_map = affine_map<(i, j) -> (j, i)>, in_bounds = [true, false]} : memref<8x16xf32>, vector<4x2xf32>
  return %v : vector<4x2xf32>
}

// CHECK-LABEL: func.func @product(
// CHECK-NEXT: %[[B:.*]] = tile.transpose %arg1 [1, 0]
// CHECK-NEXT: tile.dot %arg0, %[[B]], %arg2
func.func @product(%a: vector<2x3xf32>, %b: vector<4x3xf32>, %c: vector<2x4xf32>) -> vector<2x4xf32> {
  %sum = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x3xf32>, vector<4x3xf32> into vector<2x4xf32>
  return %sum : vector<2x4xf32>
}

// CHECK-LABEL: func.func @masked(
// CHECK-NEXT: %[[ONES:.*]] = arith.constant dense<1>
// CHECK-NEXT: %[[TERMS:.*]] = arith.select %arg1, %arg0, %[[ONES]]
// CHECK-NEXT: tile.reduce %[[TERMS]] axis 0
func.func @masked(%v: vector<4xi32>, %mask: vector<4xi1>) -> i32 {
  %product = vector.mask %mask { vector.reduction <mul>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %product : i32
}
