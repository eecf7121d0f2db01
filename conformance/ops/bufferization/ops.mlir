// RUN: tilecheck run %s --entry copies | FileCheck %s --check-prefix=COPIES
// RUN: tilecheck run %s --entry ownership --arg 1 | FileCheck %s --check-prefix=OWNED
// RUN: tilecheck run %s --entry ownership --arg 0 | FileCheck %s --check-prefix=BORROWED
// RUN: tilecheck run %s --entry free_if --arg 0 | FileCheck %s --check-prefix=KEPT
// RUN: not tilecheck run %s --entry free_if --arg 1 | FileCheck %s --check-prefix=FREED
// RUN: not tilecheck run %s --entry unspecified --arg 2 | FileCheck %s --check-prefix=POISON

!t = tensor<2xi32>
!m = memref<2xi32>

// COPIES: result0 = [1, 2]
// COPIES: result1 = [1, 2]
// COPIES: result2 = [3, 4]
// COPIES: result3 = [3, 4]
// COPIES: result4 = [3, 4]
func.func @copies() -> (!t, !m, !t, !t, !m) {
  %old = arith.constant dense<[1, 2]> : !t
  %new = arith.constant dense<[3, 4]> : !t
  %buffer = bufferization.to_memref %old : !m
  %0 = bufferization.to_tensor %buffer : !m
  %1 = bufferization.clone %buffer : !m to !m
  bufferization.materialize_in_destination %new in restrict writable %buffer : (!t, !m) -> ()
  %2 = bufferization.to_tensor %buffer restrict writable : !m to !t
  %4 = memref.alloc() : !m
  memref.tensor_store %2, %4 : !m
  %copy = bufferization.alloc_tensor() copy(%2) : !t
  %3 = bufferization.materialize_in_destination %copy in %old : (!t, !t) -> !t
  bufferization.dealloc_tensor %copy : !t
  return %0, %1, %2, %3, %4 : !t, !m, !t, !t, !m
}

// OWNED: result0 = [1, 0]
// BORROWED: result0 = [0, 0]
func.func @ownership(%owned: i1) -> tensor<2xi1> {
  %true = arith.constant true
  %kept = memref.alloc() : !m
  %other = memref.alloc() : !m
  %listed_twice = memref.alloc() : !m
  %view = memref.cast %kept : !m to memref<?xi32>
  %0:2 = bufferization.dealloc (%kept, %listed_twice, %listed_twice : !m, !m, !m) if (%owned, %true, %true)
      retain (%view, %other : memref<?xi32>, !m)
  memref.copy %other, %kept : !m to !m
  %both = tensor.from_elements %0#0, %0#1 : tensor<2xi1>
  return %both : tensor<2xi1>
}

// KEPT: result0 = [1, 2]
// FREED: undefined (use-after-free)
func.func @free_if(%condition: i1) -> !t {
  %x = arith.constant dense<[1, 2]> : !t
  %buffer = bufferization.to_buffer %x read_only : !t to !m
  %owned = bufferization.clone %buffer : !m to !m
  bufferization.dealloc (%owned : !m) if (%condition)
  %0 = bufferization.to_tensor %owned : !m to !t
  return %0 : !t
}

// POISON: undefined (poison)
func.func @unspecified(%n: index) -> tensor<?xi32> {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n : tensor<?xi32>
  return %0 : tensor<?xi32>
}
