// RUN: not tilecheck run %s --entry extract --arg 4 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry extract --arg -1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry extract --arg 0 | FileCheck %s --check-prefix=POISON
// RUN: not tilecheck run %s --entry slice --arg 4 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry slice --arg -9223372036854775807 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry dim --arg 1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry cast --arg 3 | FileCheck %s --check-prefix=SHAPE
// RUN: not tilecheck run %s --entry cast --arg -4 | FileCheck %s --check-prefix=SHAPE
// RUN: not tilecheck run %s --entry insert_slice --arg 3 | FileCheck %s --check-prefix=SHAPE
// RUN: not tilecheck run %s --entry expand --arg 3 | FileCheck %s --check-prefix=SHAPE
// RUN: not tilecheck run %s --entry scatter | FileCheck %s --check-prefix=PROMISE
// BOUNDS: undefined (out-of-bounds)
// POISON: undefined (poison)
// SHAPE: undefined (shape)
// PROMISE: undefined (promise)

func.func @extract(%i: index) -> f32 {
  %x = tensor.empty() : tensor<4xf32>
  %0 = tensor.extract %x[%i] : tensor<4xf32>
  return %0 : f32
}

func.func @slice(%stride: index) {
  %x = tensor.empty() : tensor<8xf32>
  %0 = tensor.extract_slice %x[0] [3] [%stride] : tensor<8xf32> to tensor<3xf32>
  return
}

func.func @dim(%axis: index) -> index {
  %x = tensor.empty() : tensor<4xf32>
  %0 = tensor.dim %x, %axis : tensor<4xf32>
  return %0 : index
}

func.func @cast(%n: index) {
  %x = tensor.empty(%n) : tensor<?xf32>
  %0 = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  return
}

func.func @insert_slice(%n: index) {
  %c2 = arith.constant 2 : index
  %part = tensor.empty(%n) : tensor<?xf32>
  %whole = tensor.empty() : tensor<8xf32>
  %0 = tensor.insert_slice %part into %whole[0] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
  return
}

func.func @expand(%n: index) {
  %x = tensor.empty(%n) : tensor<?xf32>
  %0 = tensor.expand_shape %x [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  return
}

func.func @scatter() {
  %x = tensor.empty() : tensor<2xf32>
  %twice = arith.constant dense<1> : tensor<2x1xindex>
  %0 = tensor.scatter %x into %x[%twice] scatter_dims([0]) unique
      : (tensor<2xf32>, tensor<2xf32>, tensor<2x1xindex>) -> tensor<2xf32>
  return
}
