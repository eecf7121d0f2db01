// A barrier counts the bytes of one CTA's share. iota.npy holds the i32 numbers from 0 to 15.
// DEFINE: %{run} = tilecheck run - --arg %S/iota.npy --arg 4 --arg 4 --arg 4 --arg 1
// RUN: %{run} < %s | FileCheck %s
// RUN: sed 's/CGALayout = .*}/CTAsPerCGA = [2, 1], CTASplitNum = [2, 1]}/' %s | %{run} | FileCheck %s
// RUN: sed 's/CGALayout = .*}/CGALayout = [[0, 0]]}/' %s | not %{run} | FileCheck %s --check-prefix=WHOLE
// WHOLE: undefined (deadlock)

!shared = !ttg.memdesc<2x4xi32, #ttg.nvmma_shared<{transposed = false, CGALayout = [[1, 0]]}>, #ttg.shared_memory, mutable>
!barrier = !ttg.memdesc<2xi64, #ttg.shared_memory, mutable>

// CHECK: result0 = [0, 1, 2, 3, 4, 5, 6, 7]
func.func @main(%x: !tt.tensordesc<2x4xi32>, %rows: i32, %columns: i32, %pitch: i64, %next: i64) -> tensor<2x4xi32> {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %shared = ttg.local_alloc : () -> !shared
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 1 : !barrier
  ttng.fence_mbarrier_init_release_cluster
  ttng.cluster_barrier {relaxed = true}
  ttng.barrier_expect %barrier, 16, %true : !barrier
  ttng.async_tma_copy_global_to_local %x[%zero, %zero] %shared, %barrier, %true : !tt.tensordesc<2x4xi32>, !barrier -> !shared
  ttng.wait_barrier %barrier, %zero : !barrier
  ttg.barrier local|global_read

  // Both CTAs arrive at the barriers of both.
  %second = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %second, 2 : !barrier
  ttng.arrive_barrier %second, 1 {multicastCTA = 1 : i32} : !barrier
  ttng.wait_barrier %second, %zero : !barrier
  %result = ttg.local_load %shared : !shared -> tensor<2x4xi32>
  return %result : tensor<2x4xi32>
}
