// RUN: tilecheck run %s | FileCheck %s

!lanes = vector<3xi32>

// CHECK: result0 = [4, 5, 6]
func.func @rows_as_vectors() -> !lanes {
  %c1 = arith.constant 1 : index
  %whole = memref.alloca() : memref<vector<2x3xi32>>
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  memref.store %grid, %whole[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %whole : memref<vector<2x3xi32>> to memref<2x!lanes>
  %row = vector.load %rows[%c1] : memref<2x!lanes>, !lanes
  return %row : !lanes
}
