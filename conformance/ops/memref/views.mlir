// RUN: tilecheck run %s --entry strided --arg 1 | FileCheck %s --check-prefix=STRIDED
// RUN: tilecheck run %s --entry metadata --arg 1 | FileCheck %s --check-prefix=METADATA
// RUN: tilecheck run %s --entry regrouped | FileCheck %s --check-prefix=REGROUPED
// RUN: tilecheck run %s --entry bytes | FileCheck %s --check-prefix=BYTES

memref.global "private" constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

!corner = memref<2x2xi32, strided<[4, 2], offset: ?>>
!column = memref<2xi32, strided<[4], offset: ?>>

// A subview counts from its source, and reinterpret_cast from the buffer.
// STRIDED: result0 = [5, 7, 9, 11]
// STRIDED: result1 = [7, 11]
// STRIDED: result2 = [5, 9, 7, 11]
// STRIDED: result3 = [1, 5]
func.func @strided(%n: index) -> (!corner, !column, memref<2x2xi32, strided<[2, 4], offset: ?>>, !column) {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %0 = memref.subview %grid[%n, 1] [2, 2] [1, 2] : memref<3x4xi32> to !corner
  %1 = memref.subview %0[0, 1] [2, 1] [1, 1] : !corner to !column
  %2 = memref.transpose %0 (i, j) -> (j, i) : !corner to memref<2x2xi32, strided<[2, 4], offset: ?>>
  %3 = memref.reinterpret_cast %0 to offset: [%n], sizes: [2], strides: [4] : !corner to !column
  return %0, %1, %2, %3 : !corner, !column, memref<2x2xi32, strided<[2, 4], offset: ?>>, !column
}

// METADATA: result0 = [5, 2, 2, 4, 2, 2, 2, 0]
// METADATA: result1 = [0]
func.func @metadata(%n: index) -> (tensor<8xindex>, i32) {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %corner = memref.subview %grid[%n, 1] [2, 2] [1, 2] : memref<3x4xi32> to !corner
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %corner
      : !corner -> memref<i32>, index, index, index, index, index
  %unranked = memref.cast %corner : !corner to memref<*xi32>
  %rank = memref.rank %unranked : memref<*xi32>
  %columns = memref.dim %unranked, %n : memref<*xi32>
  %p = memref.extract_aligned_pointer_as_index %grid : memref<3x4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %corner : !corner -> index
  %gap = arith.subi %p, %q : index
  %0 = tensor.from_elements %offset, %sizes#0, %sizes#1, %strides#0, %strides#1, %rank, %columns, %gap : tensor<8xindex>
  %1 = memref.load %base[] : memref<i32>
  return %0, %1 : tensor<8xindex>, i32
}

// REGROUPED: result0 = [1, 3, 5, 7, 9, 11]
// REGROUPED: result1 = [9]
// REGROUPED: result2 = [7]
func.func @regrouped() -> (memref<6xi32, strided<[2], offset: 1>>, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  %odd = memref.subview %grid[0, 1] [3, 2] [1, 2] : memref<3x4xi32> to memref<3x2xi32, strided<[4, 2], offset: 1>>
  %0 = memref.collapse_shape %odd [[0, 1]]
      : memref<3x2xi32, strided<[4, 2], offset: 1>> into memref<6xi32, strided<[2], offset: 1>>
  %rows = memref.expand_shape %0 [[0, 1]] output_shape [2, 3]
      : memref<6xi32, strided<[2], offset: 1>> into memref<2x3xi32, strided<[6, 2], offset: 1>>
  %1 = memref.load %rows[%c1, %c1] : memref<2x3xi32, strided<[6, 2], offset: 1>>
  %sizes = arith.constant dense<[2, 6]> : tensor<2xindex>
  %shape = bufferization.to_buffer %sizes : tensor<2xindex> to memref<2xindex>
  %halves = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %moved = memref.memory_space_cast %halves : memref<?x?xi32> to memref<?x?xi32, 1>
  %aligned = memref.assume_alignment %moved, 4 : memref<?x?xi32, 1>
  memref.prefetch %aligned[%c0, %c0], read, locality<3>, data : memref<?x?xi32, 1>
  %2 = memref.load %aligned[%c1, %c1] : memref<?x?xi32, 1>
  return %0, %1, %2 : memref<6xi32, strided<[2], offset: 1>>, i32, i32
}

// A view of bytes starts a base of its own, at offset 0.
// BYTES: result0 = [3, 4]
// BYTES: result1 = [0]
// BYTES: result2 = [1027]
func.func @bytes() -> (memref<2xi8, strided<[1], offset: 4>>, index, i16) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %word = arith.constant 0x0403 : i16
  %bytes = memref.alloc() : memref<8xi8>
  %words = memref.view %bytes[%c4][] : memref<8xi8> to memref<2xi16>
  memref.store %word, %words[%c0] : memref<2xi16>
  %0 = memref.subview %bytes[4] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1], offset: 4>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %words
      : memref<2xi16> -> memref<i16>, index, index, index
  %2 = memref.load %base[] : memref<i16>
  return %0, %offset, %2 : memref<2xi8, strided<[1], offset: 4>>, index, i16
}
