// Boxes of points give what MLIR's loops give, one point at a time.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops -o %t
// RUN: tilecheck diff %s %t --entry ragged_boxes | FileCheck %s
// RUN: tilecheck diff %s %t --entry odd_maps | FileCheck %s
// RUN: tilecheck diff %s %t --entry short_forms | FileCheck %s
// RUN: tilecheck diff %s %t --entry aliased | FileCheck %s
// CHECK: identical

#ijk = affine_map<(i, j, k) -> (i, j, k)>
#ik = affine_map<(i, j, k) -> (i, k)>
#k = affine_map<(i, j, k) -> (k)>
#i = affine_map<(i) -> (i)>

func.func @ragged_boxes(%x: tensor<37x3x41xf32>, %rows: tensor<37x41xf32>, %marks: tensor<37x41xi64>,
                        %columns: tensor<41xf32>) -> (tensor<37x41xf32>, tensor<37x41xi64>, tensor<41xf32>) {
  %0:2 = linalg.generic {indexing_maps = [#ijk, #ik, #ik], iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x : tensor<37x3x41xf32>) outs(%rows, %marks : tensor<37x41xf32>, tensor<37x41xi64>) {
  ^bb0(%value: f32, %sum: f32, %mark: i64):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %k = linalg.index 2 : index
    %ij = arith.muli %i, %j : index
    %position = arith.subi %ij, %k : index
    %wide = arith.index_cast %position : index to i64
    %next_mark = arith.subi %wide, %mark : i64
    %next_sum = arith.subf %value, %sum : f32
    linalg.yield %next_sum, %next_mark : f32, i64
  } -> (tensor<37x41xf32>, tensor<37x41xi64>)
  %1 = linalg.generic {indexing_maps = [#ijk, #k], iterator_types = ["reduction", "reduction", "parallel"]}
      ins(%x : tensor<37x3x41xf32>) outs(%columns : tensor<41xf32>) {
  ^bb0(%value: f32, %last: f32):
    linalg.yield %value : f32
  } -> tensor<41xf32>
  return %0#0, %0#1, %1 : tensor<37x41xf32>, tensor<37x41xi64>, tensor<41xf32>
}

func.func @odd_maps(%x: tensor<4x6xf32>, %y: tensor<6xf32>, %diagonals: tensor<9xf32>, %square: tensor<6x6xf32>)
    -> (tensor<9xf32>, tensor<6x6xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ((i + j floordiv 2) mod 6)>,
                                        affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "reduction"]}
      ins(%x, %y : tensor<4x6xf32>, tensor<6xf32>) outs(%diagonals : tensor<9xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.subf %product, %sum : f32
    linalg.yield %next : f32
  } -> tensor<9xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i) -> (5 - i)>, affine_map<(i) -> (i, i)>],
                       iterator_types = ["parallel"]} ins(%y : tensor<6xf32>) outs(%square : tensor<6x6xf32>) {
  ^bb0(%a: f32, %old: f32):
    linalg.yield %a : f32
  } -> tensor<6x6xf32>
  return %0, %1 : tensor<9xf32>, tensor<6x6xf32>
}

func.func @short_forms(%x: tensor<2x3x4xf32>, %y: tensor<2x3x4xf32>, %z: tensor<3xf32>, %t: tensor<3x4x2xf32>)
    -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x4x2xf32>, tensor<2x3x4xf32>) {
  %0 = linalg.map { arith.subf } ins(%x, %y : tensor<2x3x4xf32>, tensor<2x3x4xf32>) outs(%x : tensor<2x3x4xf32>)
  %1 = linalg.reduce { arith.subf } ins(%x : tensor<2x3x4xf32>) outs(%z : tensor<3xf32>) dimensions = [0, 2]
  %2 = linalg.reduce ins(%x : tensor<2x3x4xf32>) outs(%z : tensor<3xf32>) dimensions = [0, 2] (%a: f32, %sum: f32) {
    %next = arith.subf %a, %sum : f32
    linalg.yield %next : f32
  }
  %3 = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%t : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %4 = linalg.broadcast ins(%z : tensor<3xf32>) outs(%y : tensor<2x3x4xf32>) dimensions = [0, 2]
  return %0, %1, %2, %3, %4 : tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x4x2xf32>, tensor<2x3x4xf32>
}

func.func @aliased(%row: memref<9xi32>, %square: memref<4x4xi32>, %cell: memref<9xi32>) {
  %front = memref.subview %row[0] [8] [1] : memref<9xi32> to memref<8xi32, strided<[1]>>
  %back = memref.subview %row[1] [8] [1] : memref<9xi32> to memref<8xi32, strided<[1], offset: 1>>
  linalg.add ins(%front, %back : memref<8xi32, strided<[1]>>, memref<8xi32, strided<[1], offset: 1>>)
      outs(%back : memref<8xi32, strided<[1], offset: 1>>)
  linalg.matmul ins(%square, %square : memref<4x4xi32>, memref<4x4xi32>) outs(%square : memref<4x4xi32>)
  %repeated = memref.reinterpret_cast %cell to offset: [0], sizes: [3, 3], strides: [1, 1]
      : memref<9xi32> to memref<3x3xi32, strided<[1, 1]>>
  linalg.add ins(%repeated, %repeated : memref<3x3xi32, strided<[1, 1]>>, memref<3x3xi32, strided<[1, 1]>>)
      outs(%repeated : memref<3x3xi32, strided<[1, 1]>>)
  %first = arith.constant 0 : index
  linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]} outs(%row : memref<9xi32>) {
  ^bb0(%old: i32):
    %head = memref.load %row[%first] : memref<9xi32>
    %next = arith.addi %old, %head : i32
    linalg.yield %next : i32
  }
  return
}
