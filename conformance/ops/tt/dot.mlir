// RUN: tilecheck run %s --entry batched | FileCheck %s --check-prefix=BATCHED
// RUN: tilecheck run %s --entry precisions | FileCheck %s --check-prefix=PRECISIONS
// RUN: tilecheck run %s --entry half_sums | FileCheck %s --check-prefix=HALF
// RUN: tilecheck run %s --entry scaled | FileCheck %s --check-prefix=SCALED
// RUN: tilecheck run %s --entry poison_row --arg 0
// RUN: not tilecheck run %s --entry poison_row --arg 1 | FileCheck %s --check-prefix=POISON
// POISON: undefined (poison)

// BATCHED: result0 = [18, 23, 16258, 16386]
func.func @batched() -> tensor<2x1x2xi32> {
  %a = arith.constant dense<[[[1, 2]], [[-128, 1]]]> : tensor<2x1x2xi8>
  %b = arith.constant dense<[[[5, 6], [6, 8]], [[-127, -128], [1, 1]]]> : tensor<2x2x2xi8>
  %c = arith.constant dense<1> : tensor<2x1x2xi32>
  %0 = tt.dot %a, %b, %c : tensor<2x1x2xi8> * tensor<2x2x2xi8> -> tensor<2x1x2xi32>
  return %0 : tensor<2x1x2xi32>
}

// tf32 holds 11 bits, so 4099 loses its last two.
// PRECISIONS: result0 = [4099]
// PRECISIONS: result1 = [4096]
// PRECISIONS: result2 = [4099]
// PRECISIONS: result3 = [4096]
!one = tensor<1x1xf32>
func.func @precisions() -> (!one, !one, !one, !one) {
  %a = arith.constant dense<4099.0> : !one
  %b = arith.constant dense<1.0> : !one
  %c = arith.constant dense<0.0> : !one
  %0 = tt.dot %a, %b, %c : !one * !one -> !one
  %1 = tt.dot %a, %b, %c, inputPrecision = tf32 : !one * !one -> !one
  %2 = tt.dot %a, %b, %c, inputPrecision = tf32x3 : !one * !one -> !one
  %3 = tt.dot %a, %b, %c {allowTF32 = true} : !one * !one -> !one
  return %0, %1, %2, %3 : !one, !one, !one, !one
}

// Each sum is rounded to f16, in which 2048 + 1 is 2048.
// HALF: result0 = [2048]
func.func @half_sums() -> tensor<1x1xf16> {
  %a = arith.constant dense<1.0> : tensor<1x2xf16>
  %b = arith.constant dense<1.0> : tensor<2x1xf16>
  %c = arith.constant dense<2048.0> : tensor<1x1xf16>
  %0 = tt.dot %a, %b, %c : tensor<1x2xf16> * tensor<2x1xf16> -> tensor<1x1xf16>
  return %0 : tensor<1x1xf16>
}

// a is [0.5, 1, 6, -2], scaled by 1 and 4. b's columns are [1, 2, 1, 1] and [1, 0, 0, 1], scaled by (2, 1) and (1, 0.5).
// SCALED: result0 = [21, -3.5]
func.func @scaled() -> tensor<1x2xf32> {
  %a = arith.constant dense<[[0x21, 0xC7]]> : tensor<1x2xi8>
  %a_scale = arith.constant dense<[[127, 129]]> : tensor<1x2xi8>
  %b = arith.constant dense<[[1.0, 1.0], [2.0, 0.0], [1.0, 0.0], [1.0, 1.0]]> : tensor<4x2xf8E4M3FN>
  %b_scale = arith.constant dense<[[128, 127], [127, 126]]> : tensor<2x2xi8>
  %c = arith.constant dense<0.0> : tensor<1x2xf32>
  %0 = tt.dot_scaled %a scale %a_scale, %b scale %b_scale, %c lhs = e2m1 rhs = e4m3 {fastMath = false}
      : tensor<1x2xi8>, tensor<1x2xi8> * tensor<4x2xf8E4M3FN>, tensor<2x2xi8> -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// Only the second row of `a` has poison.
func.func @poison_row(%row: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1.0> : tensor<2x2xf32>
  %poison = ub.poison : f32
  %a = tensor.insert %poison into %ones[%c1, %c1] : tensor<2x2xf32>
  %0 = tt.dot %a, %ones, %ones : tensor<2x2xf32> * tensor<2x2xf32> -> tensor<2x2xf32>
  %1 = tensor.extract %0[%row, %c0] : tensor<2x2xf32>
  return %1 : f32
}
