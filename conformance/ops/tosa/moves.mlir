// RUN: tilecheck run %s --entry moves | FileCheck %s --check-prefix=MOVES
// RUN: tilecheck run %s --entry indices | FileCheck %s --check-prefix=INDICES
// The expected values agree with the TOSA reference model.

// MOVES: result0 = [1, 5, 5, -4, 2, -6]
// MOVES: result1 = [1, 5, 5, -4, 2, -6]
// MOVES: result2 = [1, -4, 5, 2, 5, -6]
// MOVES: result3 = [5, 5, 1, -6, 2, -4]
// MOVES: result4 = [5, 5, 2, -6]
// MOVES: result5 = [7, -7, 0, 100, 7, -7, 0, 100]
// MOVES: result6 = [9, 7, -7, 0, 100, 9, 9]
// MOVES: result7 = [7, -7, 0, 100, 2, 3, -5, 7]
func.func @moves() -> (tensor<2x3xi32>, tensor<3x2xi32>, tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x2xi32>, tensor<8xi32>, tensor<7xi32>, tensor<8xi32>) {
  %c0 = "tosa.const"() <{values = dense<[[1, 5, 5], [-4, 2, -6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %0 = tosa.identity %c0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %c1 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.reshape %c0, %c1 : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<3x2xi32>
  %2 = tosa.transpose %c0 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %3 = tosa.reverse %c0 {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %c2 = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c3 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.slice %c0, %c2, %c3 : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xi32>
  %c4 = "tosa.const"() <{values = dense<[7, -7, 0, 100]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c5 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %5 = tosa.tile %c4, %c5 : (tensor<4xi32>, !tosa.shape<1>) -> tensor<8xi32>
  %c6 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c7 = "tosa.const"() <{values = dense<9> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = tosa.pad %c4, %c6, %c7 : (tensor<4xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<7xi32>
  %c8 = "tosa.const"() <{values = dense<[2, 3, -5, 7]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %7 = tosa.concat %c4, %c8 {axis = 0 : i32} : (tensor<4xi32>, tensor<4xi32>) -> tensor<8xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<2x3xi32>, tensor<3x2xi32>, tensor<3x2xi32>, tensor<2x3xi32>, tensor<2x2xi32>, tensor<8xi32>, tensor<7xi32>, tensor<8xi32>
}

// INDICES: result0 = [5, 6, 1, 2]
// INDICES: result1 = [9, 2, 8]
func.func @indices() -> (tensor<1x2x2xi32>, tensor<1x3x1xi32>) {
  %c0 = "tosa.const"() <{values = dense<[[[1, 2], [3, 4], [5, 6]]]> : tensor<1x3x2xi32>}> : () -> tensor<1x3x2xi32>
  %c1 = "tosa.const"() <{values = dense<[[2, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %0 = tosa.gather %c0, %c1 : (tensor<1x3x2xi32>, tensor<1x2xi32>) -> tensor<1x2x2xi32>
  %c2 = "tosa.const"() <{values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>}> : () -> tensor<1x3x1xi32>
  %c3 = "tosa.const"() <{values = dense<[[[8], [9]]]> : tensor<1x2x1xi32>}> : () -> tensor<1x2x1xi32>
  %1 = tosa.scatter %c2, %c1, %c3 : (tensor<1x3x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>) -> tensor<1x3x1xi32>
  return %0, %1 : tensor<1x2x2xi32>, tensor<1x3x1xi32>
}
