// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main
// RUN: not tilecheck run %s --entry promised 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry missing_row 2>&1 | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: undefined (out-of-bounds)

!grid = tensor<2x3xi32>
#transposed = affine_map<(i, j) -> (j, i)>

func.func @main() -> (vector<2x3xi32>, vector<3x2xi32>, vector<2x2xi32>, !grid, !grid) {
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !grid
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  // CHECK: result0 = [5, 6, -1, -1, -1, -1]
  %padded = vector.transfer_read %grid[%c1, %c1], %pad : !grid, vector<2x3xi32>
  // The mask has the dimensions of the base, not those of the vector.
  // CHECK: result1 = [1, -1, 2, -1, -1, -1]
  %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
  %turned = vector.transfer_read %grid[%c0, %c0], %pad, %mask {permutation_map = #transposed} : !grid, vector<3x2xi32>
  // CHECK: result2 = [2, 2, 5, 5]
  %repeated = vector.transfer_read %grid[%c0, %c1], %pad
      {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [true, true]} : !grid, vector<2x2xi32>
  // CHECK: result3 = [1, 7, 9, 4, 8, 10]
  %values = arith.constant dense<[[7, 8], [9, 10], [11, 12]]> : vector<3x2xi32>
  %clipped = vector.transfer_write %values, %grid[%c0, %c1] {permutation_map = #transposed} : vector<3x2xi32>, !grid
  // CHECK: result4 = [7, 9, 3, 4, 5, 6]
  %masked = vector.mask %mask {
    %written = vector.transfer_write %values, %grid[%c0, %c0] {permutation_map = #transposed} : vector<3x2xi32>, !grid
    vector.yield %written : !grid
  } : vector<2x3xi1> -> !grid
  return %padded, %turned, %repeated, %clipped, %masked
      : vector<2x3xi32>, vector<3x2xi32>, vector<2x2xi32>, !grid, !grid
}

func.func @promised() -> vector<4xi32> {
  %grid = memref.alloca() : memref<2x3xi32>
  %pad = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %row = vector.transfer_read %grid[%c0, %c0], %pad {in_bounds = [true]} : memref<2x3xi32>, vector<4xi32>
  return %row : vector<4xi32>
}

func.func @missing_row() -> vector<3xi32> {
  %grid = memref.alloca() : memref<2x3xi32>
  %pad = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %row = vector.transfer_read %grid[%c2, %c0], %pad : memref<2x3xi32>, vector<3xi32>
  return %row : vector<3xi32>
}
