// RUN: not tilecheck run %s --entry next_row --arg 4 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry next_row --arg 0 | FileCheck %s --check-prefix=POISON
// RUN: not tilecheck run %s --entry subview --arg 3 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry beyond_buffer --arg 4 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry beyond_buffer --arg 4611686018427387904 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry cast --arg 2 | FileCheck %s --check-prefix=SHAPE
// RUN: not tilecheck run %s --entry collapse --arg 2 | FileCheck %s --check-prefix=SHAPE
// RUN: not tilecheck run %s --entry copy --arg 1 | FileCheck %s --check-prefix=OVERLAP
// RUN: tilecheck run %s --entry copy --arg 0
// RUN: not tilecheck run %s --entry freed | FileCheck %s --check-prefix=FREED
// RUN: not tilecheck run %s --entry out_of_scope | FileCheck %s --check-prefix=FREED
// RUN: not tilecheck run %s --entry freed_twice | FileCheck %s --check-prefix=TWICE
// RUN: not tilecheck run %s --entry write_constant | FileCheck %s --check-prefix=CONSTANT
// RUN: not tilecheck run %s --entry misaligned --arg 1 | FileCheck %s --check-prefix=POISON
// RUN: not tilecheck run %s --entry aligned_load --arg 1 | FileCheck %s --check-prefix=ALIGNMENT
// RUN: tilecheck run %s --entry aligned_load --arg 2
// ALIGNMENT: undefined (misaligned)
// BOUNDS: undefined (out-of-bounds)
// POISON: undefined (poison)
// SHAPE: undefined (shape)
// OVERLAP: undefined (overlap)
// FREED: undefined (use-after-free)
// TWICE: undefined (double-free)
// CONSTANT: undefined (read-only)

!part = memref<2xf32, strided<[1], offset: ?>>

// The address would be inside the buffer.
func.func @next_row(%j: index) -> f32 {
  %c0 = arith.constant 0 : index
  %x = memref.alloc() : memref<2x4xf32>
  %0 = memref.load %x[%c0, %j] : memref<2x4xf32>
  return %0 : f32
}

func.func @subview(%offset: index) {
  %x = memref.alloc() : memref<4xf32>
  %0 = memref.subview %x[%offset] [2] [1] : memref<4xf32> to !part
  return
}

func.func @beyond_buffer(%offset: index) {
  %c0 = arith.constant 0 : index
  %x = memref.alloc() : memref<4xf32>
  %0 = memref.reinterpret_cast %x to offset: [%offset], sizes: [2], strides: [1] : memref<4xf32> to !part
  %1 = memref.load %0[%c0] : !part
  return
}

func.func @cast(%offset: index) {
  %x = memref.alloc() : memref<4xf32>
  %0 = memref.subview %x[%offset] [2] [1] : memref<4xf32> to !part
  %1 = memref.cast %0 : !part to memref<2xf32>
  return
}

func.func @collapse(%n: index) {
  %x = memref.alloc() : memref<2x4xf32>
  %0 = memref.subview %x[0, 0] [2, %n] [1, 1] : memref<2x4xf32> to memref<2x?xf32, strided<[4, 1]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<2x?xf32, strided<[4, 1]>> into memref<?xf32, strided<[?]>>
  return
}

func.func @copy(%offset: index) {
  %x = memref.alloc() : memref<4xf32>
  %from = memref.subview %x[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  %to = memref.subview %x[%offset] [2] [1] : memref<4xf32> to !part
  memref.copy %from, %to : memref<2xf32, strided<[1]>> to !part
  return
}

func.func @freed() {
  %x = memref.alloc() : memref<1xf32>
  %y = memref.realloc %x : memref<1xf32> to memref<2xf32>
  %c0 = arith.constant 0 : index
  %0 = memref.load %x[%c0] : memref<1xf32>
  return
}

func.func @out_of_scope() {
  %x = memref.alloca_scope -> (memref<f32>) {
    %inner = memref.alloca() : memref<f32>
    memref.alloca_scope.return %inner : memref<f32>
  }
  %0 = memref.load %x[] : memref<f32>
  return
}

func.func @freed_twice() {
  %x = memref.alloc() : memref<f32>
  memref.dealloc %x : memref<f32>
  memref.dealloc %x : memref<f32>
  return
}

memref.global constant @one : memref<f32> = dense<1.0>

func.func @write_constant() {
  %x = memref.get_global @one : memref<f32>
  %0 = memref.load %x[] : memref<f32>
  memref.store %0, %x[] : memref<f32>
  return
}

func.func @misaligned(%offset: index) {
  %x = memref.alloc() : memref<4xf32>
  %0 = memref.subview %x[%offset] [2] [1] : memref<4xf32> to !part
  %1 = memref.assume_alignment %0, 8 : !part
  %2 = memref.load %1[%offset] : !part
  return
}

func.func @aligned_load(%i: index) {
  %x = memref.alloc() : memref<4xf32>
  %0 = memref.load %x[%i] {alignment = 8} : memref<4xf32>
  return
}
