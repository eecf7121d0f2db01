// RUN: tilecheck run %s --entry functions | FileCheck %s --check-prefix=FUNCTIONS
// RUN: tilecheck diff %s --entry functions --on cpu
// FUNCTIONS: result0 = [1.3181161, 2.4188583]
// FUNCTIONS: result1 = [0.25268024, -0.8480621]
// FUNCTIONS: result2 = [0.24497867, -0.6435011]
// FUNCTIONS: result3 = [0.24746646, -0.6931472]
// FUNCTIONS: result4 = [0.25541282, -0.97295505]
// FUNCTIONS: result5 = [1.0314131, 1.2946833]
// FUNCTIONS: result6 = [0.25261232, -0.8223167]
// FUNCTIONS: result7 = [0.25534192, -0.93159646]
// FUNCTIONS: result8 = [0.2763264, -0.71115565]
// FUNCTIONS: result9 = [0.7236736, 1.7111557]
// FUNCTIONS: result10 = [0.22531205, -0.8134198]
// FUNCTIONS: result11 = [0.0625, 0.5625]
// FUNCTIONS: result12 = [0.25, -0.75]
// FUNCTIONS: result13 = [0.9624236, 2.063437]
// FUNCTIONS: result14 = [-0.12078224, 1.7917595]
// FUNCTIONS: result15 = [1, 1, 0]
// FUNCTIONS: result16 = [1, 0, 0]
// FUNCTIONS: result17 = [0, 1, 0]
// FUNCTIONS: result18 = [0.25000003, -0.74999994]
// FUNCTIONS: result19 = [39, 39]
// FUNCTIONS: result20 = [3, 3]
// FUNCTIONS: result21 = [inf, 1]
// FUNCTIONS: result22 = [0, 2]
func.func @functions() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<2xf32>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xi32>) {
  %x = stablehlo.constant dense<[0.25, -0.75]> : tensor<2xf32>
  %y = stablehlo.constant dense<[1.5, 4.0]> : tensor<2xf32>
  %ends = stablehlo.constant dense<[0x7F800000, 0xFF800000, 1.0]> : tensor<3xf32>
  %i = stablehlo.constant dense<[-100, 100]> : tensor<2xi8>
  %r0 = chlo.acos %x : tensor<2xf32> -> tensor<2xf32>
  %r1 = chlo.asin %x : tensor<2xf32> -> tensor<2xf32>
  %r2 = chlo.atan %x : tensor<2xf32> -> tensor<2xf32>
  %r3 = chlo.asinh %x : tensor<2xf32> -> tensor<2xf32>
  %r4 = chlo.atanh %x : tensor<2xf32> -> tensor<2xf32>
  %r5 = chlo.cosh %x : tensor<2xf32> -> tensor<2xf32>
  %r6 = chlo.sinh %x : tensor<2xf32> -> tensor<2xf32>
  %r7 = chlo.tan %x : tensor<2xf32> -> tensor<2xf32>
  %r8 = chlo.erf %x : tensor<2xf32> -> tensor<2xf32>
  %r9 = chlo.erfc %x : tensor<2xf32> -> tensor<2xf32>
  %r10 = chlo.erf_inv %x : tensor<2xf32> -> tensor<2xf32>
  %r11 = chlo.square %x : tensor<2xf32> -> tensor<2xf32>
  %r12 = chlo.conj %x : tensor<2xf32> -> tensor<2xf32>
  %r13 = chlo.acosh %y : tensor<2xf32> -> tensor<2xf32>
  %r14 = chlo.lgamma %y : tensor<2xf32> -> tensor<2xf32>
  %r15 = chlo.is_inf %ends : tensor<3xf32> -> tensor<3xi1>
  %r16 = chlo.is_pos_inf %ends : tensor<3xf32> -> tensor<3xi1>
  %r17 = chlo.is_neg_inf %ends : tensor<3xf32> -> tensor<3xi1>
  %r18 = chlo.next_after %x, %y : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  %r19 = chlo.mulhi %i, %i : tensor<2xi8>, tensor<2xi8> -> tensor<2xi8>
  %r20 = "chlo.constant_like"(%x) <{value = 3.0 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
  %r21, %r22 = chlo.top_k(%ends, k = 2) : tensor<3xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<2xf32>, tensor<2xi8>, tensor<2xf32>, tensor<2xf32>, tensor<2xi32>
}

// RUN: tilecheck run %s --entry broadcasts | FileCheck %s --check-prefix=BROADCASTS
// RUN: tilecheck diff %s --entry broadcasts --on cpu
// BROADCASTS: result0 = [10, 12, 0, 2]
// BROADCASTS: result1 = [6, 4, -4, -6]
// BROADCASTS: result2 = [16, 32, -4, -8]
// BROADCASTS: result3 = [4, 2, -1, -0.5]
// BROADCASTS: result4 = [0, 0, -0, -2]
// BROADCASTS: result5 = [64, 4096, 4, 16]
// BROADCASTS: result6 = [1.3258177, 1.1071488, -0.7853982, -0.4636476]
// BROADCASTS: result7 = [8, 8, 2, 4]
// BROADCASTS: result8 = [2, 4, -2, -2]
// BROADCASTS: result9 = [7.9999995, 7.9999995, -1.9999999, -1.9999999]
// BROADCASTS: result10 = [0, 4, 1, 4]
// BROADCASTS: result11 = [-11, -10, 5, 7]
// BROADCASTS: result12 = [-11, -14, 4, 3]
// BROADCASTS: result13 = [-24, 0, 10, 64]
// BROADCASTS: result14 = [-6, -1, 2, 0]
// BROADCASTS: result15 = [122, 3, 2, 0]
// BROADCASTS: result16 = [8 + 2i, 8 + 4i, -2 + 2i, -2 + 4i]
// BROADCASTS: result17 = [1, 1, 0, 0]
// BROADCASTS: result18 = [2, 4]
func.func @broadcasts() -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xcomplex<f32>>, tensor<2x2xi1>, tensor<2xf32>) {
  %column = stablehlo.constant dense<[[8.0], [-2.0]]> : tensor<2x1xf32>
  %row = stablehlo.constant dense<[2.0, 4.0]> : tensor<2xf32>
  %bits = stablehlo.constant dense<[[-12], [5]]> : tensor<2x1xi8>
  %shifts = stablehlo.constant dense<[1, 6]> : tensor<2xi8>
  %which = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %r0 = chlo.broadcast_add %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r1 = chlo.broadcast_subtract %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r2 = chlo.broadcast_multiply %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r3 = chlo.broadcast_divide %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r4 = chlo.broadcast_remainder %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r5 = chlo.broadcast_power %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r6 = chlo.broadcast_atan2 %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r7 = chlo.broadcast_maximum %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r8 = chlo.broadcast_minimum %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r9 = chlo.broadcast_next_after %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %r10 = chlo.broadcast_and %bits, %shifts : (tensor<2x1xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  %r11 = chlo.broadcast_or %bits, %shifts : (tensor<2x1xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  %r12 = chlo.broadcast_xor %bits, %shifts : (tensor<2x1xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  %r13 = chlo.broadcast_shift_left %bits, %shifts : (tensor<2x1xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  %r14 = chlo.broadcast_shift_right_arithmetic %bits, %shifts : (tensor<2x1xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  %r15 = chlo.broadcast_shift_right_logical %bits, %shifts : (tensor<2x1xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  %r16 = chlo.broadcast_complex %column, %row : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xcomplex<f32>>
  %r17 = chlo.broadcast_compare %column, %row {comparison_direction = #chlo<comparison_direction GT>} : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xi1>
  %r18 = chlo.broadcast_select %which, %row, %row : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xcomplex<f32>>, tensor<2x2xi1>, tensor<2xf32>
}
