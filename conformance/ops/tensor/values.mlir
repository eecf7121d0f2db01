// RUN: tilecheck run %s --entry make --arg 3 | FileCheck %s --check-prefix=MAKE
// RUN: tilecheck run %s --entry slices --arg 2 | FileCheck %s --check-prefix=SLICES
// RUN: tilecheck run %s --entry shapes | FileCheck %s --check-prefix=SHAPES
// RUN: tilecheck run %s --entry grow --arg 1 | FileCheck %s --check-prefix=GROW
// RUN: tilecheck run %s --entry coordinates | FileCheck %s --check-prefix=COORDINATES

// MAKE: result0 = [3, 3, 3]
// MAKE: result1 = [0, -1, 1, 0, 2, 1]
// MAKE: result2 = [3, 2]
// MAKE: result3 = [2, 3, 3]
func.func @make(%n: index) -> (tensor<?xindex>, tensor<?x2xindex>, tensor<2xindex>, tensor<?xindex>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.splat %n[%n] : tensor<?xindex>
  %1 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %difference = arith.subi %i, %j : index
    tensor.yield %difference : index
  } : tensor<?x2xindex>
  %empty = tensor.empty(%n) : tensor<?x5xf32>
  %rows = tensor.dim %empty, %c0 : tensor<?x5xf32>
  %rank = tensor.rank %empty : tensor<?x5xf32>
  %2 = tensor.from_elements %rows, %rank : tensor<2xindex>
  %element = tensor.extract %1[%rank, %c0] : tensor<?x2xindex>
  %3 = tensor.insert %element into %0[%c0] : tensor<?xindex>
  return %0, %1, %2, %3 : tensor<?xindex>, tensor<?x2xindex>, tensor<2xindex>, tensor<?xindex>
}

// SLICES: result0 = [8, 6]
// SLICES: result1 = [8, 2, 3, 4, 6, 6, 7, 8]
// SLICES: result2 = []
// SLICES: result3 = [4, 3, 2, 1, 8, 7, 6, 5]
func.func @slices(%n: index) -> (tensor<?xi32>, tensor<2x4xi32>, tensor<0x4xi32>, tensor<2x4xi32>) {
  %x = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>
  %0 = tensor.extract_slice %x[1, 3] [1, %n] [1, -2] : tensor<2x4xi32> to tensor<?xi32>
  %1 = tensor.insert_slice %0 into %x[0, 0] [%n, 1] [1, 1] : tensor<?xi32> into tensor<2x4xi32>
  %2 = tensor.extract_slice %x[%n, 0] [0, 4] [1, 1] : tensor<2x4xi32> to tensor<0x4xi32>
  %3 = tensor.insert_slice %x into %x[0, 3] [2, 4] [1, -1] : tensor<2x4xi32> into tensor<2x4xi32>
  return %0, %1, %2, %3 : tensor<?xi32>, tensor<2x4xi32>, tensor<0x4xi32>, tensor<2x4xi32>
}

// SHAPES: result0 = [3, 4]
// SHAPES: result1 = [4, 5, 6]
// SHAPES: result2 = [1065353216, -1073741824]
func.func @shapes() -> (tensor<2xi32>, tensor<3xi32>, tensor<2xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %unranked = tensor.cast %x : tensor<2x3xi32> to tensor<*xi32>
  %dynamic = tensor.cast %unranked : tensor<*xi32> to tensor<?x?xi32>
  %flat = tensor.collapse_shape %dynamic [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %pairs = tensor.expand_shape %flat [[0, 1]] : tensor<?xi32> into tensor<?x2xi32>
  %0 = tensor.extract_slice %pairs[1, 0] [1, 2] [1, 1] : tensor<?x2xi32> to tensor<2xi32>
  %shape = arith.constant dense<[2, 3]> : tensor<2xi64>
  %triples = tensor.reshape %pairs(%shape) : (tensor<?x2xi32>, tensor<2xi64>) -> tensor<?x?xi32>
  %1 = tensor.extract_slice %triples[1, 0] [1, 3] [1, 1] : tensor<?x?xi32> to tensor<3xi32>
  %floats = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %2 = tensor.bitcast %floats : tensor<2xf32> to tensor<2xi32>
  return %0, %1, %2 : tensor<2xi32>, tensor<3xi32>, tensor<2xi32>
}

// GROW: result0 = [0, 1, 2, 7, 8, 2]
// GROW: result1 = [0, 1, 2, 0, 1, 2, 7, 8, 2, 7, 8, 2]
func.func @grow(%n: index) -> (tensor<?x3xindex>, tensor<?x6xindex>) {
  %x = arith.constant dense<[[7, 8]]> : tensor<1x2xindex>
  %0 = tensor.pad %x nofold low[%n, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<1x2xindex> to tensor<?x3xindex>
  %1 = tensor.concat dim(1) %0, %0 : (tensor<?x3xindex>, tensor<?x3xindex>) -> tensor<?x6xindex>
  return %0, %1 : tensor<?x3xindex>, tensor<?x6xindex>
}

// COORDINATES: result0 = [3, 6, 1, 4]
// COORDINATES: result1 = [1, 0, 3, 4, 0, 6]
func.func @coordinates() -> (tensor<2x2xi32>, tensor<2x3xi32>) {
  %x = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %0 = tensor.gather %x[%columns] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %zeros = arith.constant dense<0> : tensor<2x3xi32>
  %1 = tensor.scatter %0 into %zeros[%columns] scatter_dims([1]) unique
      : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  return %0, %1 : tensor<2x2xi32>, tensor<2x3xi32>
}
