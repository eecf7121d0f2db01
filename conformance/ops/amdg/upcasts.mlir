// RUN: tilecheck run %s | FileCheck %s

// 0x21 is 0.5 and 1 in e2m1, and 0xF7 is 6 and -6. Only the exponent of a bf16 scale counts, so 3 scales by 2.
// CHECK: result0 = [1, 2, 1.5, -1.5]
// CHECK: result1 = [3, -1792]
func.func @main() -> (tensor<4xbf16>, tensor<2xf16>) {
  %packed = arith.constant dense<[0x21, 0xF7]> : tensor<2xi8>
  %scales = arith.constant dense<[3.0, 2.0, 0.25, 0.25]> : tensor<4xbf16>
  %wide = amdg.scaled_upcast_fp4 %packed scale %scales {axis = 0 : i32} : tensor<2xi8>, tensor<4xbf16> -> tensor<4xbf16>
  %narrow = arith.constant dense<[1.5, -448.0]> : tensor<2xf8E4M3FN>
  %exponents = arith.constant dense<[128, 129]> : tensor<2xi8>
  %half = amdg.scaled_upcast_fp8 %narrow scale %exponents : tensor<2xf8E4M3FN>, tensor<2xi8> -> tensor<2xf16>
  return %wide, %half : tensor<4xbf16>, tensor<2xf16>
}
