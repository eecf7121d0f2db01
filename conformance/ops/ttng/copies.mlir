// iota.npy holds the i32 numbers from 0 to 15. The descriptors see them as 3 rows of 3, which lie 4 apart.
// RUN: tilecheck run %s --entry blocks --arg %S/iota.npy | FileCheck %s --check-prefix=BLOCKS
// RUN: sed '/wait_barrier/d' %s | not tilecheck run - --entry blocks --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=UNWRITTEN
// RUN: sed 's/barrier, 16,/barrier, 32,/' %s | not tilecheck run - --entry blocks --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=DEADLOCK
// RUN: sed 's/pendings = 0/pendings = 1/' %s | not tilecheck run - --entry blocks --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=UNREAD
// RUN: sed '/init_barrier/d' %s | not tilecheck run - --entry blocks --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=BARRIER
// RUN: tilecheck run %s --entry rows --arg %S/iota.npy --arg 3 --arg 3 --arg 4 --arg 1 | FileCheck %s --check-prefix=ROWS
// RUN: sed '/store_wait/d' %s | not tilecheck run - --entry rows --arg %S/iota.npy --arg 3 --arg 3 --arg 4 --arg 1 \
// RUN:   | FileCheck %s --check-prefix=GIVEN-UP
// RUN: tilecheck run %s --entry plain_copy --arg %S/iota.npy | FileCheck %s --check-prefix=PLAIN
// UNWRITTEN: undefined (race): {{.*}}ttng.async_tma_copy_global_to_local is still writing
// UNREAD: undefined (race): {{.*}}ttng.async_tma_reduce is still reading
// GIVEN-UP: undefined (race): {{.*}}return gives up shared memory that ttng.async_tma_scatter is still reading
// DEADLOCK: undefined (deadlock)
// BARRIER: undefined (barrier)

#smem = #ttg.shared_memory
!shared = !ttg.memdesc<2x2xi32, #smem, mutable>
!barrier = !ttg.memdesc<1xi64, #smem, mutable>
!descriptor = !tt.tensordesc<tensor<2x2xsi32>>

// Loads [6, 0, 10, 0], stores it at the top left, and adds it one place further down and to the right.
// BLOCKS: arg0 = [6, 0, 2, 3, 10, 6, 6, 7, 8, 19, 10, 11, 12, 13, 14, 15]
func.func @blocks(%x: !tt.ptr<i32>) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %pitch = arith.constant 16 : i64
  %map = ttg.global_scratch_alloc {alignment = 128 : i32, nbytes = 128 : i32} : !tt.ptr<i8>
  ttng.tensormap_create %map, %x, [%two, %two], [%three, %three], [%pitch], [%one, %one]
      {elem_type = 3 : i32, fill_mode = 0 : i32, interleave_layout = 0 : i32, swizzle_mode = 0 : i32}
      : (!tt.ptr<i8>, !tt.ptr<i32>, i32, i32, i32, i32, i64, i32, i32) -> ()
  ttng.tensormap_fenceproxy_acquire %map : !tt.ptr<i8>
  %array = ttng.reinterpret_tensor_descriptor %map : !tt.ptr<i8> to !descriptor
  %address = ttng.tensor_desc_to_tma_ptr %array : !descriptor to !tt.ptr<i8>

  %shared = ttg.local_alloc : () -> !shared
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 1 : !barrier
  ttng.cluster_arrive {relaxed = false}
  ttng.cluster_wait
  ttng.barrier_expect %barrier, 16, %true : !barrier
  ttng.async_tma_copy_global_to_local %array[%one, %two] %shared, %barrier, %true : !descriptor, !barrier -> !shared
  ttng.wait_barrier %barrier, %zero, %true deps %shared : !barrier, !shared
  ttng.inval_barrier %barrier : !barrier

  ttng.async_tma_copy_local_to_global %address[%zero, %zero] %shared : !tt.ptr<i8>, !shared
  ttng.async_tma_reduce add, %array[%one, %one] %shared : !descriptor, !shared
  ttng.async_tma_store_wait {pendings = 0 : i32}
  %zeros = arith.constant dense<0> : tensor<2x2xi32>
  ttg.local_store %zeros, %shared : tensor<2x2xi32> -> !shared
  return
}

// ROWS: arg0 = [1, 2, 2, 3, 4, 5, 6, 7, 9, 10, 10, 11, 12, 13, 14, 15]
!row = !tt.tensordesc<tensor<1x2xsi32>>
func.func @rows(%array: !row, %rows: i32, %columns: i32, %pitch: i64, %step: i64) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %which = arith.constant dense<[2, 0]> : tensor<2xi32>
  %shared = ttg.local_alloc : () -> !shared
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 1 : !barrier
  ttng.barrier_expect %barrier, 16, %true : !barrier
  ttng.async_tma_gather %array[%which, %one] %shared, %barrier, %true : !row, tensor<2xi32>, i32, !barrier, !shared, i1
  ttng.wait_barrier %barrier, %zero : !barrier
  ttng.async_tma_scatter %array[%which, %zero] %shared : !row, tensor<2xi32>, i32, !shared
  ttng.async_tma_store_wait {pendings = 0 : i32}
  return
}

// PLAIN: result0 = [0, 0, 0, 0]
func.func @plain_copy(%x: !tt.ptr<i32>) -> tensor<2x2xi32> {
  %zero = arith.constant 0 : i32
  %at = tt.splat %x : !tt.ptr<i32> -> tensor<2x2x!tt.ptr<i32>>
  %shared = ttg.local_alloc : () -> !shared
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 1 : !barrier
  %token = ttg.async_copy_global_to_local %at, %shared : tensor<2x2x!tt.ptr<i32>> -> !shared
  ttng.async_copy_mbarrier_arrive %barrier : !barrier
  ttng.arrive_barrier %barrier, 1 : !barrier
  ttng.wait_barrier %barrier, %zero : !barrier
  %0 = ttg.local_load %shared : !shared -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
