// RUN: tilecheck run %s --entry shapes | FileCheck %s
// RUN: tilecheck run %s --entry gather --arg 2 | FileCheck %s --check-prefix=GATHER
// RUN: not tilecheck run %s --entry gather --arg 3 | FileCheck %s --check-prefix=POISON
// POISON: undefined (poison)

func.func @shapes() -> (tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<3x2xi32>, tensor<2xi32>,
                        tensor<2xi32>, tensor<6xi32>, i32) {
  %row = tt.make_range {start = 4 : i32, end = 7 : i32} : tensor<3xi32>
  %six = tt.make_range {start = 0 : i32, end = 6 : i32} : tensor<6xi32>
  %matrix = tt.reshape %six : tensor<6xi32> -> tensor<2x3xi32>
  // CHECK: result0 = [0, 3, 1, 4, 2, 5]
  %transposed = tt.trans %matrix {order = array<i32: 1, 0>} : tensor<2x3xi32> -> tensor<3x2xi32>
  // CHECK: result1 = [4, 5, 6, 4, 5, 6]
  %flat = tt.expand_dims %row {axis = 0 : i32} : tensor<3xi32> -> tensor<1x3xi32>
  %rows = tt.broadcast %flat : tensor<1x3xi32> -> tensor<2x3xi32>
  // CHECK: result2 = [8, 8, 8, 9, 9, 9]
  %column = arith.constant dense<[[8], [9]]> : tensor<2x1xi32>
  %columns = tt.broadcast %column : tensor<2x1xi32> -> tensor<2x3xi32>
  // CHECK: result3 = [4, -1, 5, -1, 6, -1]
  %minus = arith.constant -1 : i32
  %minuses = tt.splat %minus : i32 -> tensor<3xi32>
  %joined = tt.join %row, %minuses : tensor<3xi32> -> tensor<3x2xi32>
  // CHECK: result4 = [1, 3]
  // CHECK: result5 = [2, 4]
  %square = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %left, %right = tt.split %square : tensor<2x2xi32> -> tensor<2xi32>
  // CHECK: result6 = [4, 5, 6, -1, -1, -1]
  %both = tt.cat %row, %minuses : tensor<3xi32> -> tensor<6xi32>
  // CHECK: result7 = {{\[?}}7
  %one = tt.make_range {start = 7 : i32, end = 8 : i32} : tensor<1xi32>
  %seven = tt.unsplat %one : tensor<1xi32>
  return %transposed, %rows, %columns, %joined, %left, %right, %both, %seven : tensor<3x2xi32>, tensor<2x3xi32>,
      tensor<2x3xi32>, tensor<3x2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<6xi32>, i32
}

// GATHER: result0 = [3, 6]
// GATHER: result1 = [4, 2, 6]
func.func @gather(%index: i32) -> (tensor<2x1xi32>, tensor<1x3xi32>) {
  %matrix = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %columns = tt.splat %index : i32 -> tensor<2x1xi32>
  %rows = arith.constant dense<[[1, 0, 1]]> : tensor<1x3xi32>
  %0 = tt.gather %matrix[%columns] {axis = 1 : i32} : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x1xi32>
  %1 = tt.gather %matrix[%rows] {axis = 0 : i32} : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<1x3xi32>
  return %0, %1 : tensor<2x1xi32>, tensor<1x3xi32>
}
