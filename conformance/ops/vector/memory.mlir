// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main
// RUN: not tilecheck run %s --entry overrun 2>&1 | FileCheck %s --check-prefix=POISON
// RUN: not tilecheck run %s --entry same_offset 2>&1 | FileCheck %s --check-prefix=RACE

!grid = memref<2x4xi32>
!lanes = vector<3xi32>
!mask = vector<3xi1>

func.func @main() -> (!lanes, !lanes, !lanes, vector<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.alloca() : !grid
  %initial = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : vector<2x4xi32>
  vector.store %initial, %grid[%c0, %c0] : !grid, vector<2x4xi32>
  %ends = arith.constant dense<[true, false, true]> : !mask
  %other = arith.constant dense<[-1, -2, -3]> : !lanes
  // CHECK: result0 = [6, -2, 8]
  %masked = vector.maskedload %grid[%c1, %c1], %ends, %other : !grid, !mask, !lanes into !lanes
  // CHECK: result1 = [6, -2, 7]
  %expanded = vector.expandload %grid[%c1, %c1], %ends, %other : !grid, !mask, !lanes into !lanes
  // A lane that is off may point anywhere, and an offset may run on into the next row.
  // CHECK: result2 = [8, -2, 1]
  %offsets = arith.constant dense<[6, 99, -1]> : !lanes
  %gathered = vector.gather %grid[%c0, %c1] [%offsets], %ends, %other : !grid, !lanes, !mask, !lanes into !lanes
  // CHECK: result3 = [7, -1, 3, -3, -1, -3, 7, 6]
  vector.maskedstore %grid[%c0, %c1], %ends, %other : !grid, !mask, !lanes
  vector.compressstore %grid[%c1, %c0], %ends, %other : !grid, !mask, !lanes
  vector.scatter %grid[%c0, %c1] [%offsets], %ends, %expanded : !grid, !lanes, !mask, !lanes
  %all = vector.load %grid[%c0, %c0] : !grid, vector<2x4xi32>
  return %masked, %expanded, %gathered, %all : !lanes, !lanes, !lanes, vector<2x4xi32>
}

// POISON: undefined (poison)
func.func @overrun() -> !lanes {
  %row = memref.alloca() : memref<2xi32>
  %c0 = arith.constant 0 : index
  %lanes = vector.load %row[%c0] : memref<2xi32>, !lanes
  return %lanes : !lanes
}

// RACE: undefined (race)
func.func @same_offset() {
  %row = memref.alloca() : memref<2xi32>
  %values = arith.constant dense<[7, 8, 9]> : !lanes
  %c0 = arith.constant 0 : index
  %all = vector.constant_mask [3] : !mask
  %offsets = arith.constant dense<[1, 0, 1]> : !lanes
  vector.scatter %row[%c0] [%offsets], %all, %values : memref<2xi32>, !lanes, !mask, !lanes
  return
}
