// iota.npy holds the i32 numbers from 0 to 15.
// RUN: tilecheck run %s --entry copies --arg %S/iota.npy --arg 0 | FileCheck %s --check-prefix=COPIES
// RUN: not tilecheck run %s --entry copies --arg %S/iota.npy --arg 1 | FileCheck %s --check-prefix=RACE
// RUN: sed 's/num = 1/num = 2/' %s | not tilecheck run - --entry copies --arg %S/iota.npy --arg 0 \
// RUN:   | FileCheck %s --check-prefix=RACE
// RUN: tilecheck run %s --entry triton31 --arg %S/iota.npy | FileCheck %s --check-prefix=OLD
// RUN: tilecheck run %s --entry stage --arg 5 | FileCheck %s --check-prefix=STAGE
// RUN: not tilecheck run %s --entry stage --arg 6 | FileCheck %s --check-prefix=POISON
// RACE: undefined (race): {{.*}}ttg.async_copy_global_to_local is still writing
// POISON: undefined (poison)

#smem = #ttg.shared_memory
!square = !ttg.memdesc<2x2xi32, #smem, mutable>
!pair = !ttg.memdesc<2xi32, #smem, mutable>
!pointers = tensor<2x!tt.ptr<i32>>

// The two copies fill columns, whose elements interleave. The wait leaves the second one running.
// COPIES: result0 = [3, 0]
func.func @copies(%x: !tt.ptr<i32>, %column: i32) -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %offsets = arith.constant dense<[3, 99]> : tensor<2xi32>
  %mask = arith.constant dense<[true, false]> : tensor<2xi1>
  %base = tt.splat %x : !tt.ptr<i32> -> !pointers
  %at = tt.addptr %base, %offsets : !pointers, tensor<2xi32>
  %square = ttg.local_alloc : () -> !square
  %columns = ttg.memdesc_trans %square {order = array<i32: 1, 0>} : !square -> !square
  %first = ttg.memdesc_index %columns[%zero] : !square -> !pair
  %second = ttg.memdesc_index %columns[%one] : !square -> !pair
  %0 = ttg.async_copy_global_to_local %at, %first mask %mask : !pointers -> <2xi32, #smem, mutable>
  %1 = ttg.async_commit_group tokens %0
  %2 = ttg.async_copy_global_to_local %base, %second : !pointers -> <2xi32, #smem, mutable>
  %3 = ttg.async_commit_group
  %4 = ttg.async_wait %1 {num = 1 : i32}
  %chosen = ttg.memdesc_index %columns[%column] : !square -> !pair
  %5 = ttg.local_load %chosen token %4 : !pair -> tensor<2xi32>
  return %5 : tensor<2xi32>
}

// OLD: result0 = [0, 8]
func.func @triton31(%x: !tt.ptr<i32>) -> tensor<2xi32> {
  %mask = arith.constant dense<[true, false]> : tensor<2xi1>
  %fill = arith.constant dense<8> : tensor<2xi32>
  %at = tt.splat %x : !tt.ptr<i32> -> !pointers
  %pair = triton_gpu.local_alloc : () -> !tt.memdesc<2xi32, mutable>
  %0 = triton_gpu.async_copy_global_to_local %at, %pair mask %mask other %fill : !pointers -> <2xi32, mutable>
  %1 = triton_gpu.async_commit_group %0
  %2 = triton_gpu.async_wait %1 {num = 0 : i32}
  %3 = triton_gpu.local_load %pair : !tt.memdesc<2xi32, mutable> -> tensor<2xi32>
  return %3 : tensor<2xi32>
}

// Stage 0 runs two steps of 2 ahead, so it stops at 6.
// STAGE: result0 = {{\[?}}10
func.func @stage(%index: i32) -> i32 {
  %bound = arith.constant 10 : i32
  %step = arith.constant 2 : i32
  %is_on = ttg.predicate_stage %index, %bound, %step maxStage 2 stage 0 : i32 -> i1
  %0 = ttg.mask %is_on {
    %double = arith.addi %index, %index : i32
    ttg.mask.return %double : i32
  } : i32
  return %0 : i32
}
