// RUN: not tilecheck run %s --entry sizes --arg 3 | FileCheck %s --check-prefix=SIZES
// RUN: not tilecheck run %s --entry window --arg 3 | FileCheck %s --check-prefix=WINDOW
// RUN: tilecheck run %s --entry window --arg 4 | FileCheck %s --check-prefix=FITS
// RUN: not tilecheck run %s --entry partial_tile --arg 3 | FileCheck %s --check-prefix=TILE
// RUN: not tilecheck run %s --entry no_fill | FileCheck %s --check-prefix=FILL

// SIZES: undefined (shape): {{.*}}needs axis 0 of operand 1 to have size 3, not 2
func.func @sizes(%n: index) -> tensor<2xi32> {
  %one = arith.constant 1 : i32
  %x = tensor.splat %one[%n] : tensor<?xi32>
  %out = tensor.empty() : tensor<2xi32>
  %0 = linalg.copy ins(%x : tensor<?xi32>) outs(%out : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// WINDOW: undefined (out-of-bounds): {{.*}}reaches outside axis 0 of operand 0, of size 3
// FITS: result0 = [3, 3]
func.func @window(%n: index) -> tensor<2xi32> {
  %one = arith.constant 1 : i32
  %x = tensor.splat %one[%n] : tensor<?xi32>
  %filter = arith.constant dense<1> : tensor<3xi32>
  %out = arith.constant dense<0> : tensor<2xi32>
  %0 = linalg.conv_1d ins(%x, %filter : tensor<?xi32>, tensor<3xi32>) outs(%out : tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// TILE: undefined (shape): {{.*}}has a partial tile and no padding value
func.func @partial_tile(%n: index) -> tensor<2x2xi32> {
  %x = tensor.empty(%n) : tensor<?xi32>
  %out = tensor.empty() : tensor<2x2xi32>
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %out : tensor<?xi32> -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// FILL: undefined (poison)
func.func @no_fill() -> tensor<i32> {
  %x = arith.constant dense<1> : tensor<3xi32>
  %out = tensor.empty() : tensor<i32>
  %0 = linalg.dot ins(%x, %x : tensor<3xi32>, tensor<3xi32>) outs(%out : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
