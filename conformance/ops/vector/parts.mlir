// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main
// RUN: not tilecheck run %s --entry pick --arg 2 2>&1 | FileCheck %s --check-prefix=POISON

!row = vector<3xi32>
!grid = vector<2x3xi32>

func.func @main() -> (!row, i32, !grid, !row, vector<2x2xi32>, !grid, !row) {
  %grid = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : !grid
  %one = arith.constant 1 : index
  %two = arith.constant 2 : i32
  // CHECK: result0 = [4, 5, 6]
  %row = vector.extract %grid[%one] : !row from !grid
  // The spelling of MLIR 17 and earlier.
  // CHECK: result1 = [3]
  %three = vector.extract %grid[0, 2] : !grid
  // CHECK: result2 = [1, 2, 3, 4, 3, 6]
  %inserted = vector.insert %three, %grid [1, %one] : i32 into !grid
  // CHECK: result3 = [4, 6, 6]
  %six = vector.extractelement %row[%two : i32] : !row
  %replaced = vector.insertelement %six, %row[%one : index] : !row
  // CHECK: result4 = [2, 3, 5, 6]
  %box = vector.extract_strided_slice %grid {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : !grid to vector<2x2xi32>
  // CHECK: result5 = [1, 2, 3, 4, 8, 9]
  %pair = arith.constant dense<[8, 9]> : vector<2xi32>
  %patched = vector.insert_strided_slice %pair, %grid {offsets = [1, 1], strides = [1]} : vector<2xi32> into !grid
  // CHECK: result6 = [6, 4, 5]
  %elements:3 = vector.to_elements %row : !row
  %rotated = vector.from_elements %elements#2, %elements#0, %elements#1 : !row
  return %row, %three, %inserted, %replaced, %box, %patched, %rotated
      : !row, i32, !grid, !row, vector<2x2xi32>, !grid, !row
}

// POISON: undefined (poison)
func.func @pick(%index: index) -> i32 {
  %pair = arith.constant dense<[8, 9]> : vector<2xi32>
  %x = vector.extract %pair[%index] : i32 from vector<2xi32>
  return %x : i32
}
