// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main

!pair = vector<2xi32>
!row = vector<3xi32>
!grid = vector<2x3xi32>

func.func @main() -> (i32, i32, i32, f32, f32, !row, !pair, !grid, !pair, !grid, !pair) {
  %grid = arith.constant dense<[[1, -2, 3], [4, 5, 6]]> : !grid
  %row = arith.constant dense<[7, -1, 2]> : !row
  %pair = arith.constant dense<[10, 20]> : !pair
  %ten = arith.constant 10 : i32
  // CHECK: result0 = [-140]
  %product = vector.reduction <mul>, %row, %ten : !row into i32
  // CHECK: result1 = [2]
  %unsigned = vector.reduction <minui>, %row : !row into i32
  // CHECK: result2 = [-1]
  %middle = arith.constant dense<[false, true, false]> : vector<3xi1>
  %masked = vector.mask %middle { vector.reduction <maxsi>, %row : !row into i32 } : vector<3xi1> -> i32
  // CHECK: result3 = [nan]
  // CHECK: result4 = [-3]
  %floats = arith.constant dense<[0x7FC00000, -3.0]> : vector<2xf32>
  %spread = vector.reduction <maximumf>, %floats : vector<2xf32> into f32
  %dropped = vector.reduction <maxnumf>, %floats : vector<2xf32> into f32
  // CHECK: result5 = [12, 2, 11]
  %columns = vector.multi_reduction <add>, %grid, %row [0] : !grid to !row
  // CHECK: result6 = [9, 20]
  %corner = vector.constant_mask [1, 2] : vector<2x3xi1>
  %rows = vector.mask %corner {
    vector.multi_reduction <add>, %grid, %pair [1] : !grid to !pair
  } : vector<2x3xi1> -> !pair
  // CHECK: result7 = [1, -1, 2, 4, 9, 15]
  // CHECK: result8 = [2, 15]
  %with:2 = vector.scan <add>, %grid, %pair {inclusive = true, reduction_dim = 1 : i64} : !grid, !pair
  // CHECK: result9 = [10, 11, 9, 20, 24, 29]
  // CHECK: result10 = [9, 29]
  %without:2 = vector.scan <add>, %grid, %pair {inclusive = false, reduction_dim = 1 : i64} : !grid, !pair
  return %product, %unsigned, %masked, %spread, %dropped, %columns, %rows, %with#0, %with#1, %without#0, %without#1
      : i32, i32, i32, f32, f32, !row, !pair, !grid, !pair, !grid, !pair
}
