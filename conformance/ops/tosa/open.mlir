// RUN: not tilecheck run %s --arg inf | FileCheck %s
// RUN: tilecheck run %s --arg 2.0 | FileCheck %s --check-prefix=FINITE

// CHECK: unchecked (unsupported): tosa.conv2d may or may not multiply its padding
// FINITE: result0 = [0, 4]
func.func @main(%n: f32) -> tensor<1x1x2x1xf32> {
  %x = tensor.splat %n : tensor<1x1x1x1xf32>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %x, %zero, %zero, %zero
      {pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  return %0 : tensor<1x1x2x1xf32>
}
