// Ops and spellings that newer releases of MLIR have dropped.
// RUN: tilecheck run %s --entry transposed | FileCheck %s --check-prefix=TRANSPOSED
// RUN: tilecheck run %s --entry others | FileCheck %s --check-prefix=OTHERS
// RUN: tilecheck run %s --entry own_body | FileCheck %s --check-prefix=OWN
// RUN: tilecheck opt %s | tilecheck run - --entry own_body | FileCheck %s --check-prefix=OWN

!m = tensor<2x2xi32>
!batch = tensor<1x2x2xi32>

// TRANSPOSED: result0 = [26, 30, 38, 44]
// TRANSPOSED: result1 = [17, 23, 39, 53]
// TRANSPOSED: result2 = [26, 30, 38, 44]
// TRANSPOSED: result3 = [17, 23, 39, 53]
func.func @transposed() -> (!m, !m, !batch, !batch) {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : !m
  %b = arith.constant dense<[[5, 6], [7, 8]]> : !m
  %zero = arith.constant dense<0> : !m
  %0 = linalg.matmul_transpose_a ins(%a, %b : !m, !m) outs(%zero : !m) -> !m
  %1 = linalg.matmul_transpose_b ins(%a, %b : !m, !m) outs(%zero : !m) -> !m
  %as = tensor.expand_shape %a [[0, 1], [2]] : !m into !batch
  %bs = tensor.expand_shape %b [[0, 1], [2]] : !m into !batch
  %zeros = arith.constant dense<0> : !batch
  %2 = linalg.batch_matmul_transpose_a ins(%as, %bs : !batch, !batch) outs(%zeros : !batch) -> !batch
  %3 = linalg.batch_matmul_transpose_b ins(%as, %bs : !batch, !batch) outs(%zeros : !batch) -> !batch
  return %0, %1, %2, %3 : !m, !m, !batch, !batch
}

// OTHERS: result0 = [65025, 510, 0, 0]
// OTHERS: result1 = [1, -2, -0, -0]
// OTHERS: result2 = [-3, 6, 0, 0]
func.func @others() -> (!m, tensor<2x2xf32>, !m) {
  %a = arith.constant dense<[[-1, 2], [0, 0]]> : tensor<2x2xi8>
  %zero = arith.constant dense<0> : !m
  %0 = linalg.matmul_unsigned ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%zero : !m) -> !m
  %floats = tensor.empty() : tensor<2x2xf32>
  %1 = linalg.elemwise_unary {fun = #linalg.unary_fn<negf>}
      ins(%a : tensor<2x2xi8>) outs(%floats : tensor<2x2xf32>) -> tensor<2x2xf32>
  %three = arith.constant 3 : i16
  %2 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%a, %three : tensor<2x2xi8>, i16) outs(%zero : !m) -> !m
  return %0, %1, %2 : !m, tensor<2x2xf32>, !m
}

// The generic form gives a body, and that rules.
// OWN: result0 = [4, 4]
func.func @own_body() -> tensor<2xi32> {
  %a = arith.constant dense<[5, 6]> : tensor<2xi32>
  %b = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "linalg.add"(%a, %b, %a) ({
  ^bb0(%x: i32, %y: i32, %out: i32):
    %difference = arith.subi %x, %y : i32
    linalg.yield %difference : i32
  }) {operand_segment_sizes = array<i32: 2, 1>} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
