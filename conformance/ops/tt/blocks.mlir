// iota.npy holds the i32 numbers from 0 to 15. Each function sees them as 3 rows of 3, which lie 4 apart.
// RUN: tilecheck run %s --entry block_pointer --arg %S/iota.npy | FileCheck %s --check-prefix=BLOCK
// RUN: sed 's/, padding = 1 : i32//' %s | not tilecheck run - --entry block_pointer --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=POISON
// RUN: tilecheck run %s --entry descriptor --arg %S/iota.npy --arg 4 | FileCheck %s --check-prefix=DESCRIPTOR
// RUN: not tilecheck run %s --entry descriptor --arg %S/iota.npy --arg 3 | FileCheck %s --check-prefix=MISALIGNED
// RUN: not tilecheck run %s --entry descriptor --arg %S/iota.npy --arg 8 | FileCheck %s --check-prefix=BOUNDS
// RUN: tilecheck run %s --entry rows --arg %S/iota.npy --arg 3 --arg 3 --arg 4 --arg 1 | FileCheck %s --check-prefix=ROWS
// POISON: undefined (poison)
// MISALIGNED: undefined (misaligned)
// BOUNDS: undefined (out-of-bounds)

!block = tensor<2x2xi32>

// The load checks its columns alone, so it reads a fourth row.
// BLOCK: arg0 = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, -1, 11, 12, 13, 14, 15]
// BLOCK: result0 = [10, 0, 14, 0]
func.func @block_pointer(%x: !tt.ptr<i32>) -> !block {
  %one = arith.constant 1 : i32
  %step = arith.constant 1 : i64
  %size = arith.constant 3 : i64
  %pitch = arith.constant 4 : i64
  %minus = arith.constant dense<-1> : !block
  %start = tt.make_tensor_ptr %x, [%size, %size], [%pitch, %step], [%one, %one] {order = array<i32: 1, 0>} : <!block>
  %corner = tt.advance %start, [%one, %one] : <!block>
  %0 = tt.load %corner {boundaryCheck = array<i32: 1>, padding = 1 : i32} : !tt.ptr<!block>
  tt.store %corner, %minus {boundaryCheck = array<i32: 0, 1>} : !tt.ptr<!block>
  return %0 : !block
}

// As an unsigned number, -1 is the greater.
// DESCRIPTOR: arg0 = [-1, -1, 2, 3, -1, -1, 6, 7, 8, 9, -1, 11, 12, 13, 14, 15]
// DESCRIPTOR: result0 = [0, 0, 2, 0]
!descriptor = !tt.tensordesc<tensor<2x2xui32>>
func.func @descriptor(%x: !tt.ptr<i32>, %pitch: i64) -> !block {
  %before = arith.constant -1 : i32
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %size = arith.constant 3 : i32
  %step = arith.constant 1 : i64
  %minus = arith.constant dense<-1> : !block
  %array = tt.make_tensor_descriptor %x, [%size, %size], [%pitch, %step] : <i32>, <tensor<2x2xui32>>
  %0 = tt.descriptor_load %array[%before, %two] : !descriptor -> !block
  tt.descriptor_store %array[%two, %two], %minus : !descriptor, !block
  tt.descriptor_reduce max, %array[%zero, %zero], %minus : !descriptor, !block
  return %0 : !block
}

// The host makes this descriptor.
// ROWS: arg0 = [0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 10, 11, 12, 13, 14, 15]
// ROWS: result0 = [9, 10, 0, 0]
!row = !tt.tensordesc<tensor<1x2xsi32>>
func.func @rows(%array: !row, %rows: i32, %columns: i32, %pitch: i64, %step: i64) -> !block {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %which = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = tt.descriptor_gather %array[%which, %one] : (!row, tensor<2xi32>, i32) -> !block
  tt.descriptor_scatter %array[%which, %zero], %0 : !row, tensor<2xi32>, i32, !block
  return %0 : !block
}
