// RUN: tilecheck opt %s --passes licm | FileCheck %s
// The loop does not run, and each op in it would be undefined if it did.
// RUN: tilecheck diff %s --passes licm --exact --arg 0

// CHECK: scf.for
// CHECK-NEXT: memref.cast
// CHECK-NEXT: memref.expand_shape
// CHECK-NEXT: affine.apply
// CHECK-NEXT: affine.delinearize_index
func.func @views_and_maps(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloca(%c6) : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %longer = memref.cast %m : memref<?xf32> to memref<8xf32>
    %rows = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>
    %quotient = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%c6, %n]
    %digits:2 = affine.delinearize_index %c6 into (%n, %n) : index, index
  }
  return %n : index
}
