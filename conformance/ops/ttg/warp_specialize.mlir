// RUN: tilecheck run %s --arg 0 | FileCheck %s
// RUN: tilecheck opt %s | tilecheck run - --arg 0 | FileCheck %s
// RUN: not tilecheck run %s --arg 1 | FileCheck %s --check-prefix=POISON
// RUN: sed '/arrive_barrier %%full/d' %s | not tilecheck run - --arg 0 | FileCheck %s --check-prefix=DEADLOCK
// DEADLOCK: undefined (deadlock)

#smem = #ttg.shared_memory
!pair = !ttg.memdesc<2xi32, #smem, mutable>
!barrier = !ttg.memdesc<1xi64, #smem, mutable>

// The default region waits for the partition. A wait for parity 1 passes at once, and so reads too early.
// CHECK: result0 = [3, 4]
// POISON: undefined (poison)
func.func @main(%parity: i32) -> tensor<2xi32> {
  %pair = ttg.local_alloc : () -> !pair
  %barrier = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %barrier, 1 : !barrier
  %0 = ttg.warp_specialize(%pair, %barrier) attributes {requestedRegisters = array<i32: 24>}
  default {
    ttng.wait_barrier %barrier, %parity : !barrier
    %values = ttg.local_load %pair : !pair -> tensor<2xi32>
    ttg.warp_yield %values : tensor<2xi32>
  }
  partition0(%target: !pair, %full: !barrier) num_warps(1) {
    %values = arith.constant dense<[3, 4]> : tensor<2xi32>
    ttg.local_store %values, %target : tensor<2xi32> -> !pair
    ttng.arrive_barrier %full, 1 : !barrier
    ttg.warp_return
  } : (!pair, !barrier) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
