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

// RUN: tilecheck run %s --entry special | FileCheck %s --check-prefix=SPECIAL
// SPECIAL: result0 = [-0.18988779, 0.06248223]
// SPECIAL: result1 = [-2.8941202, 3.6763275]
// SPECIAL: result2 = [-16.828796, 0.00026937423]
// SPECIAL: result3 = [4.934802, 0.0013140612]
// SPECIAL: result4 = [-16.828796, 0.00026937423]
// SPECIAL: result5 = [4.934802, 0.0013140612]
// SPECIAL: result6 = [1.1437178 + -1.5285709i, 2.072405 + -0.28139606i]
// SPECIAL: result7 = [1.5285709 + 1.1437178i, 0.28139606 + 2.072405i]
// SPECIAL: result8 = [0.42707857 + 1.5285709i, -0.50160885 + 0.28139606i]
// SPECIAL: result9 = [1.4693518 + 1.06344i, -0.4926757 + 0.22432846i]
// SPECIAL: result10 = [1.3389726 + 0.4023595i, -0.48425448 + 0.20058662i]
// SPECIAL: result11 = [0.1732868 + 1.1780972i, -0.50037 + 0.31439814i]
// SPECIAL: result12 = [-0.64214814 + 1.0686074i, 1.0925708 + -0.12892105i]
// SPECIAL: result13 = [-0.48905626 + 1.4031192i, -0.5048957 + 0.27897912i]
// SPECIAL: result14 = [1 + -2i, -0.5 + -0.25i]
func.func @special() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %x = stablehlo.constant dense<[-0.75, 40.0]> : tensor<2xf32>
  %n = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %q = stablehlo.constant dense<[0.5, 20.0]> : tensor<2xf32>
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %r0 = chlo.bessel_i1e %x : tensor<2xf32> -> tensor<2xf32>
  %r1 = chlo.digamma %x : tensor<2xf32> -> tensor<2xf32>
  %r2 = chlo.polygamma %n, %q : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  %r3 = chlo.zeta %n, %q : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  %r4 = chlo.broadcast_polygamma %n, %q : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r5 = chlo.broadcast_zeta %n, %q : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r6 = chlo.acos %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r7 = chlo.acosh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r8 = chlo.asin %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r9 = chlo.asinh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r10 = chlo.atan %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r11 = chlo.atanh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r12 = chlo.cosh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r13 = chlo.sinh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r14 = chlo.conj %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>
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

// RUN: tilecheck run %s --entry scan | FileCheck %s --check-prefix=SCAN
// SCAN: result0 = [6, 5, 3, 115, 111, 106]
// SCAN: result1 = [6, 115]
func.func @scan() -> (tensor<2x3xf32>, tensor<2xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %start = stablehlo.constant dense<[0.0, 100.0]> : tensor<2xf32>
  %r0, %r1 = chlo.scan(%m) inits(%start) dimension=1 attributes {is_reverse = true} {
  ^bb0(%column: tensor<2xf32>, %total: tensor<2xf32>):
    %sum = stablehlo.add %column, %total : tensor<2xf32>
    stablehlo.return %sum, %sum : tensor<2xf32>, tensor<2xf32>
  } : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>)
  return %r0, %r1 : tensor<2x3xf32>, tensor<2xf32>
}
