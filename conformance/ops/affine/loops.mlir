// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main
// RUN: not tilecheck run %s --entry past_the_row 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry recurrence 2>&1 | FileCheck %s --check-prefix=RACE

func.func @main() -> (vector<2x4xi32>, i32, i32, i32) {
  %grid = memref.alloca() : memref<2x4xi32>
  %initial = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : vector<2x4xi32>
  affine.vector_store %initial, %grid[0, 0] : memref<2x4xi32>, vector<2x4xi32>
  %three = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  // Columns 1 and 2 of the second row, then the sum of both, go one to the left in the first row.
  // CHECK: result0 = [6, 13, 3, 4, 5, 6, 7, 8]
  // CHECK: result1 = [13]
  %sum = affine.for %j = max affine_map<() -> (0, 1)>() to min affine_map<()[s0] -> (s0, 4)>()[%three]
      iter_args(%total = %zero) -> i32 {
    affine.prefetch %grid[1, %j + 9], read, locality<3>, data : memref<2x4xi32>
    %x = affine.load %grid[symbol(%three) - 2, %j] : memref<2x4xi32>
    %next = arith.addi %total, %x : i32
    affine.store %next, %grid[0, %j - 1] : memref<2x4xi32>
    affine.yield %next : i32
  }
  // Of columns 0 and 2, the condition leaves out only the 6 in the corner: 3 + 5 + 7, and the largest of them.
  // CHECK: result2 = [15]
  // CHECK: result3 = [7]
  %both:2 = affine.parallel (%i, %j) = (0, max(0, -1)) to (2, min(symbol(%three), 8)) step (1, 2)
      reduce ("addi", "maxs") -> (i32, i32) {
    %x = affine.if affine_set<(d0, d1) : (d0 + d1 - 1 >= 0, d1 mod 2 == 0)>(%i, %j) -> i32 {
      %x = affine.load %grid[%i, %j] : memref<2x4xi32>
      affine.yield %x : i32
    } else {
      affine.yield %zero : i32
    }
    affine.yield %x, %x : i32, i32
  }
  %all = affine.vector_load %grid[0, 0] : memref<2x4xi32>, vector<2x4xi32>
  return %all, %sum, %both#0, %both#1 : vector<2x4xi32>, i32, i32, i32
}

// The element is in the buffer, but not in its row.
// BOUNDS: undefined (out-of-bounds)
func.func @past_the_row() -> i32 {
  %grid = memref.alloca() : memref<2x4xi32>
  %x = affine.load %grid[0, 4] : memref<2x4xi32>
  return %x : i32
}

// RACE: undefined (race)
func.func @recurrence() {
  %row = memref.alloca() : memref<4xf32>
  affine.parallel (%i) = (1) to (4) {
    %x = affine.load %row[%i - 1] : memref<4xf32>
    affine.store %x, %row[%i] : memref<4xf32>
  }
  return
}
