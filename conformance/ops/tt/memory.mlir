// iota.npy holds the i32 numbers from 0 to 15.
// RUN: tilecheck run %s --entry masked --arg %S/iota.npy --arg 14 | FileCheck %s --check-prefix=MASKED
// RUN: not tilecheck run %s --entry masked --arg %S/iota.npy --arg 15 | FileCheck %s --check-prefix=BOUNDS
// RUN: not tilecheck run %s --entry no_fill --arg %S/iota.npy | FileCheck %s --check-prefix=POISON
// RUN: tilecheck run %s --entry no_fill --arg %S/iota.npy --zero-masked-loads | FileCheck %s --check-prefix=ZEROED
// RUN: tilecheck run %s --entry addresses --arg %S/iota.npy --arg 12 | FileCheck %s --check-prefix=ADDRESSES
// RUN: not tilecheck run %s --entry addresses --arg %S/iota.npy --arg 13 | FileCheck %s --check-prefix=MISALIGNED
// RUN: tilecheck run %s --entry grid --grid 2,3 --arg %S/iota.npy | FileCheck %s --check-prefix=GRID
// RUN: tilecheck run %s --entry triton2 --arg %S/iota.npy | FileCheck %s --check-prefix=OLD
// BOUNDS: undefined (out-of-bounds)
// POISON: undefined (poison)
// MISALIGNED: undefined (misaligned)

!pointers = tensor<4x!tt.ptr<i32>>

// The last two lanes lie beyond the buffer.
// MASKED: arg0 = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0, 1]
// MASKED: result0 = [14, 15, -1, -1]
func.func @masked(%x: !tt.ptr<i32>, %start: i32) -> tensor<4xi32> {
  %first = tt.addptr %x, %start : !tt.ptr<i32>, i32
  %lanes = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %base = tt.splat %first : !tt.ptr<i32> -> !pointers
  %at = tt.addptr %base, %lanes : !pointers, tensor<4xi32>
  %mask = arith.constant dense<[true, true, false, false]> : tensor<4xi1>
  %fill = arith.constant dense<-1> : tensor<4xi32>
  %0 = tt.load %at, %mask, %fill cacheModifier = cg evictionPolicy = evict_last : !pointers
  tt.store %at, %lanes, %mask : !pointers
  return %0 : tensor<4xi32>
}

// ZEROED: result0 = {{\[?}}0
func.func @no_fill(%x: !tt.ptr<i32>) -> i32 {
  %false = arith.constant false
  %0 = tt.load %x, %false : !tt.ptr<i32>
  return %0 : i32
}

// ADDRESSES: result0 = {{\[?}}3
func.func @addresses(%x: !tt.ptr<i32>, %bytes: i64) -> i16 {
  %address = tt.ptr_to_int %x : !tt.ptr<i32> -> i64
  %moved = arith.addi %address, %bytes : i64
  %word = tt.int_to_ptr %moved : i64 -> !tt.ptr<i32>
  %half = tt.bitcast %word : !tt.ptr<i32> -> !tt.ptr<i16>
  %0 = tt.load %half : !tt.ptr<i16>
  return %0 : i16
}

tt.func private @place() -> i32 {
  %x = tt.get_program_id x : i32
  %y = tt.get_program_id y : i32
  %width = tt.get_num_programs x : i32
  %row = arith.muli %y, %width : i32
  %place = arith.addi %row, %x : i32
  tt.return %place : i32
}

// GRID: arg0 = [0, 0, 1, 1, 2, 2, 6, 7,
tt.func @grid(%out: !tt.ptr<i32>) {
  %place = tt.call @place() : () -> i32
  %y = tt.get_program_id y : i32
  %at = tt.addptr %out, %place : !tt.ptr<i32>, i32
  tt.store %at, %y : !tt.ptr<i32>
  tt.return
}

// OLD: arg0 = [0, 2, 1, 3, 4,
tt.func @triton2(%x: !tt.ptr<i32, 1>) {
  %lanes = tt.make_range {start = 0 : i32, end = 4 : i32} : tensor<4xi32>
  %base = tt.splat %x : (!tt.ptr<i32, 1>) -> tensor<4x!tt.ptr<i32, 1>>
  %at = tt.addptr %base, %lanes : tensor<4x!tt.ptr<i32, 1>>, tensor<4xi32>
  %0 = tt.load %at {cache = 1 : i32, evict = 1 : i32, isVolatile = false} : tensor<4xi32>
  %1 = tt.view %0 : (tensor<4xi32>) -> tensor<2x2xi32>
  %2 = tt.trans %1 : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %3 = tt.view %2 : (tensor<2x2xi32>) -> tensor<4xi32>
  tt.store %at, %3 {cache = 1 : i32, evict = 1 : i32} : tensor<4xi32>
  tt.return
}
