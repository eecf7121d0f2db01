// RUN: tilecheck run %s --entry integers | FileCheck %s --check-prefix=INTEGERS
// RUN: tilecheck run %s --entry bits | FileCheck %s --check-prefix=BITS
// RUN: tilecheck run %s --entry booleans | FileCheck %s --check-prefix=BOOLEANS
// RUN: tilecheck run %s --entry floats | FileCheck %s --check-prefix=FLOATS
// RUN: tilecheck run %s --entry conversions | FileCheck %s --check-prefix=CONVERSIONS
// The expected values agree with the TOSA reference model.

// INTEGERS: result0 = [8, -6, 1, 101]
// INTEGERS: result1 = [5, -10, 5, 93]
// INTEGERS: result2 = [7, -10, 0, 350]
// INTEGERS: result3 = [3, -5, 12, -896]
// INTEGERS: result4 = [3, -2, 0, 14]
// INTEGERS: result5 = [7, 7, 0, 100]
// INTEGERS: result6 = [2, 8, -3, 127]
// INTEGERS: result7 = [7, 3, 0, 100]
// INTEGERS: result8 = [2, -7, -5, 7]
// INTEGERS: result9 = [1, -3, 5, -3]
func.func @integers() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) {
  %c0 = "tosa.const"() <{values = dense<[7, -7, 0, 100]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.add %c0, %c1 : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %c2 = "tosa.const"() <{values = dense<[2, 3, -5, 7]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %1 = tosa.sub %c0, %c2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %c3 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %2 = tosa.mul %c0, %c2, %c3 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %c4 = "tosa.const"() <{values = dense<[1, -5, 6, -128]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %c5 = "tosa.const"() <{values = dense<[3, 1, 2, 7]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %c6 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %3 = tosa.mul %c4, %c5, %c6 : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  %4 = tosa.intdiv %c0, %c2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %5 = tosa.abs %c0 : (tensor<4xi32>) -> tensor<4xi32>
  %c7 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %6 = tosa.negate %c4, %c3, %c7 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %7 = tosa.maximum %c0, %c2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %8 = tosa.minimum %c0, %c2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %9 = tosa.clamp %c4 {min_val = -3 : i8, max_val = 5 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>
}

// BITS: result0 = [2, 1, 0, 4]
// BITS: result1 = [7, -5, -5, 103]
// BITS: result2 = [5, -6, -5, 99]
// BITS: result3 = [-8, 6, -1, -101]
// BITS: result4 = [29, 0, 32, 25]
// BITS: result5 = [8, -10, 24, 0]
// BITS: result6 = [0, 125, 1, 1]
// BITS: result7 = [0, -3, 1, -1]
// BITS: result8 = [0, -2, 2, -1]
func.func @bits() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %c0 = "tosa.const"() <{values = dense<[7, -7, 0, 100]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c1 = "tosa.const"() <{values = dense<[2, 3, -5, 7]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = tosa.bitwise_and %c0, %c1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = tosa.bitwise_or %c0, %c1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %2 = tosa.bitwise_xor %c0, %c1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %3 = tosa.bitwise_not %c0 : (tensor<4xi32>) -> tensor<4xi32>
  %4 = tosa.clz %c0 : (tensor<4xi32>) -> tensor<4xi32>
  %c2 = "tosa.const"() <{values = dense<[1, -5, 6, -128]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %c3 = "tosa.const"() <{values = dense<[3, 1, 2, 7]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %5 = tosa.logical_left_shift %c2, %c3 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %6 = tosa.logical_right_shift %c2, %c3 : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %7 = tosa.arithmetic_right_shift %c2, %c3 {round = false} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  %8 = tosa.arithmetic_right_shift %c2, %c3 {round = true} : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// BOOLEANS: result0 = [1, 0, 0, 0]
// BOOLEANS: result1 = [1, 1, 1, 0]
// BOOLEANS: result2 = [0, 1, 1, 0]
// BOOLEANS: result3 = [0, 0, 1, 1]
// BOOLEANS: result4 = [7, -7, -5, 7]
// BOOLEANS: result5 = [1, 0, 0, 1]
// BOOLEANS: result6 = [0, 0, 0, 0]
// BOOLEANS: result7 = [1, 0, 0, 1]
func.func @booleans() -> (tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %c0 = "tosa.const"() <{values = dense<[true, true, false, false]> : tensor<4xi1>}> : () -> tensor<4xi1>
  %c1 = "tosa.const"() <{values = dense<[true, false, true, false]> : tensor<4xi1>}> : () -> tensor<4xi1>
  %0 = tosa.logical_and %c0, %c1 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %1 = tosa.logical_or %c0, %c1 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %2 = tosa.logical_xor %c0, %c1 : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
  %3 = tosa.logical_not %c0 : (tensor<4xi1>) -> tensor<4xi1>
  %c2 = "tosa.const"() <{values = dense<[7, -7, 0, 100]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c3 = "tosa.const"() <{values = dense<[2, 3, -5, 7]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = tosa.select %c0, %c2, %c3 : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %c4 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, -2.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %c5 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %5 = tosa.equal %c4, %c5 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xi1>
  %6 = tosa.greater %c4, %c5 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xi1>
  %7 = tosa.greater_equal %c4, %c5 : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xi1>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

// FLOATS: result0 = [1, -1, 4, 0]
// FLOATS: result1 = [0, -2, 4, 0]
// FLOATS: result2 = [1.2840254, 0.22313017, 54.59815, 1]
// FLOATS: result3 = [-1.3862944, nan, 1.3862944, -inf]
// FLOATS: result4 = [4, -0.6666667, 0.25, inf]
// FLOATS: result5 = [2, nan, 0.5, inf]
// FLOATS: result6 = [0.24740396, -0.997495, -0.7568025, 0]
// FLOATS: result7 = [0.9689124, 0.0707372, -0.6536436, 1]
// FLOATS: result8 = [0.24491866, -0.90514827, 0.9993293, 0]
// FLOATS: result9 = [0.2763264, -0.96610516, 1, 0]
// FLOATS: result10 = [0.5621765, 0.18242553, 0.98201376, 0.5]
// FLOATS: result11 = [1.1892071, 0.125, 0.0625, 1]
// FLOATS: result12 = [1, nan, 4, 1]
// FLOATS: result13 = [1, -1.5, 4, 1]
func.func @floats() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = "tosa.const"() <{values = dense<[0.25, -1.5, 4.0, 0.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = tosa.ceil %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.floor %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.exp %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %3 = tosa.log %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %4 = tosa.reciprocal %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %5 = tosa.rsqrt %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %6 = tosa.sin %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %7 = tosa.cos %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %8 = tosa.tanh %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %9 = tosa.erf %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %10 = tosa.sigmoid %c0 : (tensor<4xf32>) -> tensor<4xf32>
  %c1 = "tosa.const"() <{values = dense<[2.0, 4.0, 0.5, 9.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %11 = tosa.pow %c1, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %c2 = "tosa.const"() <{values = dense<[1.0, 0x7FC00000, -2.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %12 = tosa.maximum %c2, %c0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %13 = tosa.maximum %c2, %c0 {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CONVERSIONS: result0 = [2, -4, 127, -128]
// CONVERSIONS: result1 = [1, -1, 0, -128]
// CONVERSIONS: result2 = [1, 1, 0, 1]
// CONVERSIONS: result3 = [7, -7, 0, 100]
// CONVERSIONS: result4 = [4, 2, 5, 127]
// CONVERSIONS: result5 = [5, 1, 5, 4]
// CONVERSIONS: result6 = [64, -124]
// CONVERSIONS: result7 = [-125, 113, -110, 0]
func.func @conversions() -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi1>, tensor<4xf32>, tensor<4xi8>, tensor<4xi8>, tensor<2xi8>, tensor<4xi8>) {
  %c0 = "tosa.const"() <{values = dense<[2.5, -3.5, 300.0, -1.0e10]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %0 = tosa.cast %c0 : (tensor<4xf32>) -> tensor<4xi8>
  %c1 = "tosa.const"() <{values = dense<[257, -1, 0, 128]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %1 = tosa.cast %c1 : (tensor<4xi32>) -> tensor<4xi8>
  %c2 = "tosa.const"() <{values = dense<[7, -7, 0, 100]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = tosa.cast %c2 : (tensor<4xi32>) -> tensor<4xi1>
  %3 = tosa.cast %c2 : (tensor<4xi32>) -> tensor<4xf32>
  %c3 = "tosa.const"() <{values = dense<[5, -5, 6, 1000]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %c4 = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c5 = "tosa.const"() <{values = dense<32> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c6 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %c7 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %4 = tosa.rescale %c3, %c4, %c5, %c6, %c7 {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %c8 = "tosa.const"() <{values = dense<[5, -6, 6, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %5 = tosa.rescale %c8, %c4, %c5, %c6, %c7 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %c9 = "tosa.const"() <{values = dense<[-1, 4]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c10 = "tosa.const"() <{values = dense<[16384, 8192]> : tensor<2xi16>}> : () -> tensor<2xi16>
  %c11 = "tosa.const"() <{values = dense<[15, 13]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %c12 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c13 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %6 = tosa.rescale %c9, %c10, %c11, %c12, %c13 {scale32 = false, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false} : (tensor<2xi8>, tensor<2xi16>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %c14 = "tosa.const"() <{values = dense<[1, -5, 6, -128]> : tensor<4xi8>}> : () -> tensor<4xi8>
  %c15 = "tosa.const"() <{values = dense<"0x000306090C0F1215181B1E2124272A2D303336393C3F4245484B4E5154575A5D606366696C6F7275787B7E8184878A8D909396999C9FA2A5A8ABAEB1B4B7BABDC0C3C6C9CCCFD2D5D8DBDEE1E4E7EAEDF0F3F6F9FCFF0205080B0E1114171A1D202326292C2F3235383B3E4144474A4D505356595C5F6265686B6E7174777A7D808386898C8F9295989B9EA1A4A7AAADB0B3B6B9BCBFC2C5C8CBCED1D4D7DADDE0E3E6E9ECEFF2F5F8FBFE0104070A0D101316191C1F2225282B2E3134373A3D404346494C4F5255585B5E6164676A6D707376797C7F8285888B8E9194979A9DA0A3A6A9ACAFB2B5B8BBBEC1C4C7CACDD0D3D6D9DCDFE2E5E8EBEEF1F4F7FAFD"> : tensor<256xi8>}> : () -> tensor<256xi8>
  %7 = tosa.table %c14, %c15 : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<4xi8>, tensor<4xi8>, tensor<4xi1>, tensor<4xf32>, tensor<4xi8>, tensor<4xi8>, tensor<2xi8>, tensor<4xi8>
}
