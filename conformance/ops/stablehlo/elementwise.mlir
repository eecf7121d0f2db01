// RUN: tilecheck run %s --entry floats | FileCheck %s --check-prefix=FLOATS
// RUN: tilecheck diff %s --entry floats --on cpu
// FLOATS: result0 = [0.5, 3.5, 0, nan]
// FLOATS: result1 = [4.5, -4.5, -0, nan]
// FLOATS: result2 = [-5, -2, -0, nan]
// FLOATS: result3 = [-1.25, -0.125, nan, nan]
// FLOATS: result4 = [0.5, -0.5, nan, nan]
// FLOATS: result5 = [2.5, 4, 0, nan]
// FLOATS: result6 = [-2, -0.5, -0, nan]
// FLOATS: result7 = [-2.5, 0.5, 0, nan]
// FLOATS: result8 = [2.5, 0.5, 0, nan]
// FLOATS: result9 = [1, -1, -0, nan]
// FLOATS: result10 = [3, -0, -0, nan]
// FLOATS: result11 = [2, -1, -0, nan]
// FLOATS: result12 = [3, -1, -0, nan]
// FLOATS: result13 = [2, -0, -0, nan]
// FLOATS: result14 = [2.5, -0.5, -0, nan]
// FLOATS: result15 = [0, 0, 0, 0]
// FLOATS: result16 = [1, 1, 1, 0]
// FLOATS: result17 = [0, 1, 0, 0]
// FLOATS: result18 = [0, 1, 1, 0]
// FLOATS: result19 = [0, 0, 0, 1]
// FLOATS: result20 = [1, 1, 0, nan]
func.func @floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>) {
  %x = stablehlo.constant dense<[2.5, -0.5, -0.0, 0x7FC00000]> : tensor<4xf32>
  %y = stablehlo.constant dense<[-2.0, 4.0, 0.0, 1.0]> : tensor<4xf32>
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %r0 = stablehlo.add %x, %y : tensor<4xf32>
  %r1 = stablehlo.subtract %x, %y : tensor<4xf32>
  %r2 = stablehlo.multiply %x, %y : tensor<4xf32>
  %r3 = stablehlo.divide %x, %y : tensor<4xf32>
  %r4 = stablehlo.remainder %x, %y : tensor<4xf32>
  %r5 = stablehlo.maximum %x, %y : tensor<4xf32>
  %r6 = stablehlo.minimum %x, %y : tensor<4xf32>
  %r7 = stablehlo.negate %x : tensor<4xf32>
  %r8 = stablehlo.abs %x : tensor<4xf32>
  %r9 = stablehlo.sign %x : tensor<4xf32>
  %r10 = stablehlo.ceil %x : tensor<4xf32>
  %r11 = stablehlo.floor %x : tensor<4xf32>
  %r12 = stablehlo.round_nearest_afz %x : tensor<4xf32>
  %r13 = stablehlo.round_nearest_even %x : tensor<4xf32>
  %r14 = stablehlo.real %x : tensor<4xf32>
  %r15 = stablehlo.imag %x : tensor<4xf32>
  %r16 = stablehlo.is_finite %x : (tensor<4xf32>) -> tensor<4xi1>
  %r17 = stablehlo.compare LT, %x, %y, FLOAT : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %r18 = stablehlo.compare LT, %x, %y, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %r19 = stablehlo.compare NE, %x, %x : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %r20 = stablehlo.clamp %x, %y, %one : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xf32>
}

// RUN: tilecheck run %s --entry functions | FileCheck %s --check-prefix=FUNCTIONS
// RUN: tilecheck diff %s --entry functions --on cpu
// FUNCTIONS: result0 = [0.62996054, 2]
// FUNCTIONS: result1 = [0.5, 2.828427]
// FUNCTIONS: result2 = [2, 0.35355338]
// FUNCTIONS: result3 = [1.2840254, 2980.958]
// FUNCTIONS: result4 = [0.28402543, 2979.958]
// FUNCTIONS: result5 = [-1.3862944, 2.0794415]
// FUNCTIONS: result6 = [0.22314355, 2.1972246]
// FUNCTIONS: result7 = [0.5621765, 0.99966466]
// FUNCTIONS: result8 = [0.24740396, 0.98935825]
// FUNCTIONS: result9 = [0.9689124, -0.14550003]
// FUNCTIONS: result10 = [0.25534192, -6.799711]
// FUNCTIONS: result11 = [0.24491866, 0.99999976]
// FUNCTIONS: result12 = [16, 2.828427]
// FUNCTIONS: result13 = [3.0172377, 1.5083776]
func.func @functions() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %x = stablehlo.constant dense<[0.25, 8.0]> : tensor<2xf32>
  %y = stablehlo.constant dense<[-2.0, 0.5]> : tensor<2xf32>
  %r0 = stablehlo.cbrt %x : tensor<2xf32>
  %r1 = stablehlo.sqrt %x : tensor<2xf32>
  %r2 = stablehlo.rsqrt %x : tensor<2xf32>
  %r3 = stablehlo.exponential %x : tensor<2xf32>
  %r4 = stablehlo.exponential_minus_one %x : tensor<2xf32>
  %r5 = stablehlo.log %x : tensor<2xf32>
  %r6 = stablehlo.log_plus_one %x : tensor<2xf32>
  %r7 = stablehlo.logistic %x : tensor<2xf32>
  %r8 = stablehlo.sine %x : tensor<2xf32>
  %r9 = stablehlo.cosine %x : tensor<2xf32>
  %r10 = stablehlo.tan %x : tensor<2xf32>
  %r11 = stablehlo.tanh %x : tensor<2xf32>
  %r12 = stablehlo.power %x, %y : tensor<2xf32>
  %r13 = stablehlo.atan2 %x, %y : tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// RUN: tilecheck run %s --entry newer | FileCheck %s --check-prefix=NEWER
// RUN: tilecheck diff %s --entry newer --on cpu
// NEWER: result0 = [1.1892071, 256]
// NEWER: result1 = [-2, 3]
// NEWER: result2 = [1, 10]
func.func @newer() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %x = stablehlo.constant dense<[0.25, 8.0]> : tensor<2xf32>
  %y = stablehlo.constant dense<[4097.0, 3.0]> : tensor<2xf32>
  %z = stablehlo.constant dense<[-16785408.0, 1.0]> : tensor<2xf32>
  %r0 = stablehlo.exp2 %x : tensor<2xf32>
  %r1 = stablehlo.log2 %x : tensor<2xf32>
  %r2 = stablehlo.fma %y, %y, %z : tensor<2xf32>
  return %r0, %r1, %r2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// RUN: tilecheck run %s --entry signed | FileCheck %s --check-prefix=SIGNED
// RUN: tilecheck diff %s --entry signed --on cpu
// SIGNED: result0 = [-5, 7, 127, 13]
// SIGNED: result1 = [-9, 7, -127, -3]
// SIGNED: result2 = [-14, 0, -128, 40]
// SIGNED: result3 = [-3, -1, -128, 0]
// SIGNED: result4 = [-1, 7, 0, 5]
// SIGNED: result5 = [49, 1, 0, -31]
// SIGNED: result6 = [2, 7, -1, 8]
// SIGNED: result7 = [-7, 0, -128, 5]
// SIGNED: result8 = [0, 0, -128, 0]
// SIGNED: result9 = [-5, 7, -1, 13]
// SIGNED: result10 = [-5, 7, 127, 13]
// SIGNED: result11 = [-28, 7, 0, 0]
// SIGNED: result12 = [-2, 7, -1, 0]
// SIGNED: result13 = [62, 7, 0, 0]
// SIGNED: result14 = [7, -7, -128, -5]
// SIGNED: result15 = [7, 7, -128, 5]
// SIGNED: result16 = [-1, 1, -1, 1]
// SIGNED: result17 = [6, -8, 127, -6]
// SIGNED: result18 = [6, 3, 1, 2]
// SIGNED: result19 = [0, 5, 0, 5]
func.func @signed() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %x = stablehlo.constant dense<[-7, 7, -128, 5]> : tensor<4xi8>
  %y = stablehlo.constant dense<[2, 0, -1, 8]> : tensor<4xi8>
  %r0 = stablehlo.add %x, %y : tensor<4xi8>
  %r1 = stablehlo.subtract %x, %y : tensor<4xi8>
  %r2 = stablehlo.multiply %x, %y : tensor<4xi8>
  %r3 = stablehlo.divide %x, %y : tensor<4xi8>
  %r4 = stablehlo.remainder %x, %y : tensor<4xi8>
  %r5 = stablehlo.power %x, %y : tensor<4xi8>
  %r6 = stablehlo.maximum %x, %y : tensor<4xi8>
  %r7 = stablehlo.minimum %x, %y : tensor<4xi8>
  %r8 = stablehlo.and %x, %y : tensor<4xi8>
  %r9 = stablehlo.or %x, %y : tensor<4xi8>
  %r10 = stablehlo.xor %x, %y : tensor<4xi8>
  %r11 = stablehlo.shift_left %x, %y : tensor<4xi8>
  %r12 = stablehlo.shift_right_arithmetic %x, %y : tensor<4xi8>
  %r13 = stablehlo.shift_right_logical %x, %y : tensor<4xi8>
  %r14 = stablehlo.negate %x : tensor<4xi8>
  %r15 = stablehlo.abs %x : tensor<4xi8>
  %r16 = stablehlo.sign %x : tensor<4xi8>
  %r17 = stablehlo.not %x : tensor<4xi8>
  %r18 = stablehlo.popcnt %x : tensor<4xi8>
  %r19 = stablehlo.count_leading_zeros %x : tensor<4xi8>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19 : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// RUN: tilecheck run %s --entry unsigned | FileCheck %s --check-prefix=UNSIGNED
// RUN: tilecheck diff %s --entry unsigned --on cpu
// UNSIGNED: result0 = [203, 7, 127]
// UNSIGNED: result1 = [66, 255, 1]
// UNSIGNED: result2 = [2, 7, 127]
// UNSIGNED: result3 = [200, 7, 255]
// UNSIGNED: result4 = [3, 0, 128]
// UNSIGNED: result5 = [249, 7, 255]
// UNSIGNED: result6 = [1, 1, 1]
// UNSIGNED: result7 = [200, 7, 255]
// UNSIGNED: result8 = [200, 7, 255]
func.func @unsigned() -> (tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xi1>, tensor<3xf32>, tensor<3xi32>) {
  %x = stablehlo.constant dense<[200, 7, 255]> : tensor<3xui8>
  %y = stablehlo.constant dense<[3, 0, 128]> : tensor<3xui8>
  %r0 = stablehlo.add %x, %y : tensor<3xui8>
  %r1 = stablehlo.divide %x, %y : tensor<3xui8>
  %r2 = stablehlo.remainder %x, %y : tensor<3xui8>
  %r3 = stablehlo.maximum %x, %y : tensor<3xui8>
  %r4 = stablehlo.minimum %x, %y : tensor<3xui8>
  %r5 = stablehlo.shift_right_arithmetic %x, %y : tensor<3xui8>
  %r6 = stablehlo.compare GT, %x, %y, UNSIGNED : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
  %r7 = stablehlo.convert %x : (tensor<3xui8>) -> tensor<3xf32>
  %r8 = stablehlo.convert %x : (tensor<3xui8>) -> tensor<3xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xui8>, tensor<3xi1>, tensor<3xf32>, tensor<3xi32>
}

// RUN: tilecheck run %s --entry booleans | FileCheck %s --check-prefix=BOOLEANS
// RUN: tilecheck diff %s --entry booleans --on cpu
// BOOLEANS: result0 = [1, 1, 0]
// BOOLEANS: result1 = [1, 0, 0]
// BOOLEANS: result2 = [1, 1, 0]
// BOOLEANS: result3 = [0, 1, 0]
// BOOLEANS: result4 = [1, 5, 6]
// BOOLEANS: result5 = [1, 0, 0]
// BOOLEANS: result6 = [0, 1, 0]
func.func @booleans() -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi32>, tensor<3xi32>, tensor<3xi1>) {
  %x = stablehlo.constant dense<[true, true, false]> : tensor<3xi1>
  %y = stablehlo.constant dense<[true, false, false]> : tensor<3xi1>
  %a = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %b = stablehlo.constant dense<[4, 5, 6]> : tensor<3xi32>
  %r0 = stablehlo.add %x, %y : tensor<3xi1>
  %r1 = stablehlo.multiply %x, %y : tensor<3xi1>
  %r2 = stablehlo.maximum %x, %y : tensor<3xi1>
  %r3 = stablehlo.xor %x, %y : tensor<3xi1>
  %r4 = stablehlo.select %y, %a, %b : tensor<3xi1>, tensor<3xi32>
  %r5 = stablehlo.convert %y : (tensor<3xi1>) -> tensor<3xi32>
  %r6 = stablehlo.compare GT, %x, %y : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi32>, tensor<3xi32>, tensor<3xi1>
}

// RUN: tilecheck run %s --entry conversions | FileCheck %s --check-prefix=CONVERSIONS
// RUN: tilecheck diff %s --entry conversions --on cpu
// CONVERSIONS: result0 = [-1, 127, 0, -128, 1]
// CONVERSIONS: result1 = [0, 255, 0, 0, 1]
// CONVERSIONS: result2 = [1, 1, 1, 1, 1]
// CONVERSIONS: result3 = [-1.75, 300, nan, -9999220736, 1]
// CONVERSIONS: result4 = [-1.75, 300, nan, -inf, 1.0039062]
// CONVERSIONS: result5 = [-1.75, inf, nan, -inf, 1]
// CONVERSIONS: result6 = [1, 0, 0, 0, 4, 3, 2, 1]
// CONVERSIONS: result7 = [1, -2]
func.func @conversions() -> (tensor<5xi8>, tensor<5xui8>, tensor<5xi1>, tensor<5xbf16>, tensor<5xf16>, tensor<5xf32>, tensor<2x4xi8>, tensor<2xf16>) {
  %x = stablehlo.constant dense<[-1.75, 300.0, 0x7FC00000, -1.0e10, 1.00390625]> : tensor<5xf32>
  %w = stablehlo.constant dense<[1, 16909060]> : tensor<2xi32>
  %b = stablehlo.constant dense<[[0, 60], [0, -64]]> : tensor<2x2xi8>
  %r0 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xi8>
  %r1 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xui8>
  %r2 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xi1>
  %r3 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xbf16>
  %r4 = stablehlo.convert %x : (tensor<5xf32>) -> tensor<5xf16>
  %r5 = stablehlo.reduce_precision %x, format = e4m2 : tensor<5xf32>
  %r6 = stablehlo.bitcast_convert %w : (tensor<2xi32>) -> tensor<2x4xi8>
  %r7 = stablehlo.bitcast_convert %b : (tensor<2x2xi8>) -> tensor<2xf16>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : tensor<5xi8>, tensor<5xui8>, tensor<5xi1>, tensor<5xbf16>, tensor<5xf16>, tensor<5xf32>, tensor<2x4xi8>, tensor<2xf16>
}

// RUN: tilecheck run %s --entry complex | FileCheck %s --check-prefix=COMPLEX
// RUN: tilecheck diff %s --entry complex --on cpu
// COMPLEX: result0 = [4 + 1i, -0.5 + 2.25i]
// COMPLEX: result1 = [-2 + 3i, -0.5 + -1.75i]
// COMPLEX: result2 = [5 + 5i, -0.5 + -1i]
// COMPLEX: result3 = [0.1 + 0.7i, 0.125 + 0.25i]
// COMPLEX: result4 = [-27.436382 + 19.78931i, 0.0018713443 + -0.0043334723i]
// COMPLEX: result5 = [3 + -1i, 0 + 2i]
// COMPLEX: result6 = [-1 + -2i, 0.5 + -0.25i]
// COMPLEX: result7 = [0.4472136 + 0.8944272i, -0.8944272 + 0.4472136i]
// COMPLEX: result8 = [1.2720196 + 0.78615135i, 0.17178038 + 0.72767335i]
// COMPLEX: result9 = [0.56886446 + -0.35157758i, 0.30729008 + -1.3017017i]
// COMPLEX: result10 = [-1.1312044 + 2.4717267i, 0.5876751 + 0.15005809i]
// COMPLEX: result11 = [-2.1312044 + 2.4717267i, -0.4123249 + 0.15005809i]
// COMPLEX: result12 = [0.804719 + 1.1071488i, -0.5815754 + 2.6779451i]
// COMPLEX: result13 = [1.0397208 + 0.7853982i, -0.5815754 + 0.4636476i]
// COMPLEX: result14 = [3.1657784 + 1.959601i, -0.4944858 + 0.22168817i]
// COMPLEX: result15 = [2.032723 + -3.0518978i, 0.9051502 + 0.12110879i]
// COMPLEX: result16 = [0.033812825 + 1.0147936i, -0.5045007 + 0.3124207i]
// COMPLEX: result17 = [1.1667362 + -0.2434582i, -0.48548728 + 0.19805545i]
// COMPLEX: result18 = [2.236068, 0.559017]
// COMPLEX: result19 = [1, -0.5]
// COMPLEX: result20 = [2, 0.25]
// COMPLEX: result21 = [1, -0.5]
// COMPLEX: result22 = [1 + 2i, -0.5 + 0.25i]
// COMPLEX: result23 = [1 + 1i, -2 + -2i]
func.func @complex() -> (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f32>>) {
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %w = stablehlo.constant dense<[(3.0,-1.0), (0.0,2.0)]> : tensor<2xcomplex<f32>>
  %x = stablehlo.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %r0 = stablehlo.add %z, %w : tensor<2xcomplex<f32>>
  %r1 = stablehlo.subtract %z, %w : tensor<2xcomplex<f32>>
  %r2 = stablehlo.multiply %z, %w : tensor<2xcomplex<f32>>
  %r3 = stablehlo.divide %z, %w : tensor<2xcomplex<f32>>
  %r4 = stablehlo.power %z, %w : tensor<2xcomplex<f32>>
  %r5 = stablehlo.maximum %z, %w : tensor<2xcomplex<f32>>
  %r6 = stablehlo.negate %z : tensor<2xcomplex<f32>>
  %r7 = stablehlo.sign %z : tensor<2xcomplex<f32>>
  %r8 = stablehlo.sqrt %z : tensor<2xcomplex<f32>>
  %r9 = stablehlo.rsqrt %z : tensor<2xcomplex<f32>>
  %r10 = stablehlo.exponential %z : tensor<2xcomplex<f32>>
  %r11 = stablehlo.exponential_minus_one %z : tensor<2xcomplex<f32>>
  %r12 = stablehlo.log %z : tensor<2xcomplex<f32>>
  %r13 = stablehlo.log_plus_one %z : tensor<2xcomplex<f32>>
  %r14 = stablehlo.sine %z : tensor<2xcomplex<f32>>
  %r15 = stablehlo.cosine %z : tensor<2xcomplex<f32>>
  %r16 = stablehlo.tan %z : tensor<2xcomplex<f32>>
  %r17 = stablehlo.tanh %z : tensor<2xcomplex<f32>>
  %r18 = stablehlo.abs %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %r19 = stablehlo.real %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %r20 = stablehlo.imag %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %r21 = stablehlo.convert %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %r22 = stablehlo.convert %z : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f64>>
  %r23 = stablehlo.complex %x, %x : tensor<2xcomplex<f32>>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23 : tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xcomplex<f64>>, tensor<2xcomplex<f32>>
}
