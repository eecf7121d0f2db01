// RUN: tilecheck run %s --entry stages --arg 0 | FileCheck %s --check-prefix=APART
// RUN: not tilecheck run %s --entry stages --arg 1 | FileCheck %s --check-prefix=OVERLAP
// RUN: tilecheck run %s --entry in_turn | FileCheck %s --check-prefix=TURN
// RUN: tilecheck run %s --entry padded | FileCheck %s --check-prefix=APART
// APART: result0 = [0, 1, 2, 3]
// OVERLAP: undefined (overlap): {{.*}}reads byte 28 of shared memory
// OVERLAP: written by

#smem = #ttg.shared_memory
#padded = #ttg.padded_shared<[2:+2] {order = [0], shape = [4]}>
!stages = !ttg.memdesc<2x4xi32, #smem, mutable>
!row = !ttg.memdesc<4xi32, #smem, mutable>
!padded_row = !ttg.memdesc<4xi32, #padded, #smem, mutable>

// The second stage has the bytes from 16 to 31.
func.func @stages(%index: i32) -> tensor<4xi32> {
  %values = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %stages = ttg.local_alloc {allocation.offset = 0 : i32} : () -> !stages
  %stage = ttg.memdesc_index %stages[%index] : !stages -> !row
  ttg.local_store %values, %stage : tensor<4xi32> -> !row
  %other = ttg.local_alloc %values {allocation.offset = 28 : i32} : (tensor<4xi32>) -> !row
  %read = ttg.local_load %stage : !row -> tensor<4xi32>
  return %read : tensor<4xi32>
}

// TURN: result0 = [4, 5, 6, 7]
func.func @in_turn() -> tensor<4xi32> {
  %low = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %high = tt.make_range {start = 4 : i32, end = 8 : i32} : tensor<4xi32>
  %first = ttg.local_alloc %low {allocation.offset = 0 : i32} : (tensor<4xi32>) -> !row
  %second = ttg.local_alloc %high {allocation.offset = 0 : i32} : (tensor<4xi32>) -> !row
  %moved = ttg.local_load %second : !row -> tensor<4xi32>
  ttg.local_store %moved, %first : tensor<4xi32> -> !row
  %read = ttg.local_load %first : !row -> tensor<4xi32>
  return %read : tensor<4xi32>
}

// The second allocation lies in the padding of the first.
func.func @padded() -> tensor<4xi32> {
  %values = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %pair = tt.make_range {start = 0 : i32, end = 2 : i32} : tensor<2xi32>
  %first = ttg.local_alloc %values {allocation.offset = 0 : i32} : (tensor<4xi32>) -> !padded_row
  %second = ttg.local_alloc %pair {allocation.offset = 8 : i32} : (tensor<2xi32>) -> !ttg.memdesc<2xi32, #smem, mutable>
  %read = ttg.local_load %first : !padded_row -> tensor<4xi32>
  return %read : tensor<4xi32>
}
