// RUN: not tilecheck run %s --entry add --arg 2147483647 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry abs --arg -2147483648 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry shift --arg 32 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry sum --arg 1073741824 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry rescale --arg 128 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry scatter --arg 1 | FileCheck %s --check-prefix=PROMISE
// RUN: not tilecheck run %s --entry scatter --arg 2 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry gather --arg -1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry divide --arg 0 | FileCheck %s --check-prefix=DIVISION
// RUN: tilecheck run %s --entry rescale --arg 127
// RUN: tilecheck run %s --entry scatter --arg 0
// PROMISE: undefined (promise)
// BOUNDS: undefined (out-of-bounds)
// DIVISION: undefined (division)

func.func @add(%n: i32) -> tensor<i32> {
  %x = tensor.splat %n : tensor<i32>
  %0 = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @abs(%n: i32) -> tensor<i32> {
  %x = tensor.splat %n : tensor<i32>
  %0 = tosa.abs %x : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @shift(%n: i32) -> tensor<i32> {
  %x = tensor.splat %n : tensor<i32>
  %0 = tosa.logical_left_shift %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @divide(%n: i32) -> tensor<i32> {
  %x = tensor.splat %n : tensor<i32>
  %0 = tosa.intdiv %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @sum(%n: i32) -> tensor<1xi32> {
  %x = tensor.splat %n : tensor<2xi32>
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

// The value must fit in as many bits as the shift.
func.func @rescale(%n: i32) -> tensor<1xi32> {
  %x = tensor.splat %n : tensor<1xi32>
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<8> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.rescale %x, %one, %shift, %zero, %zero
      {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %0 : tensor<1xi32>
}

func.func @gather(%n: i32) -> tensor<1x1x1xi32> {
  %values = tensor.splat %n : tensor<1x2x1xi32>
  %indices = tensor.splat %n : tensor<1x1xi32>
  %0 = tosa.gather %values, %indices : (tensor<1x2x1xi32>, tensor<1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

func.func @scatter(%n: i32) -> tensor<1x2x1xi32> {
  %one = arith.constant 1 : i32
  %x = tensor.splat %n : tensor<1x2x1xi32>
  %indices = tensor.from_elements %one, %n : tensor<1x2xi32>
  %0 = tosa.scatter %x, %indices, %x : (tensor<1x2x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %0 : tensor<1x2x1xi32>
}
