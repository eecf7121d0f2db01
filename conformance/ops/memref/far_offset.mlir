// An element so far away that its offset in bytes would wrap round to 0 is out of bounds, whichever op reads it.
// RUN: not tilecheck run %s --entry by_affine_load 2>&1 | FileCheck %s
// RUN: not tilecheck run %s --entry by_vector_load 2>&1 | FileCheck %s
// CHECK: undefined (out-of-bounds)

!far = memref<2xi32, strided<[1], offset: ?>>

func.func @far_view() -> !far {
  %far = arith.constant 0x4000000000000000 : index
  %near = memref.alloc() : memref<2xi32>
  %view = memref.reinterpret_cast %near to offset: [%far], sizes: [2], strides: [1] : memref<2xi32> to !far
  return %view : !far
}

func.func @by_affine_load() {
  %view = call @far_view() : () -> !far
  %x = affine.load %view[0] : !far
  return
}

func.func @by_vector_load() {
  %c0 = arith.constant 0 : index
  %view = call @far_view() : () -> !far
  %x = vector.load %view[%c0] : !far, vector<2xi32>
  return
}
