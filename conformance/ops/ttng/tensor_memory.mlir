// RUN: tilecheck run %s | FileCheck %s
// RUN: tilecheck opt %s | tilecheck run - | FileCheck %s
// RUN: sed '/wait_barrier %%second/d' %s | not tilecheck run - | FileCheck %s --check-prefix=RACE
// RACE: undefined (race): {{.*}}ttng.tc_gen5_mma is still writing

!shared = !ttg.memdesc<2x2xf16, #ttg.shared_memory>
!barrier = !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
!sums = !ttg.memdesc<2x2xf32, #ttng.tensor_memory, mutable>
!column = !ttg.memdesc<2x1xf32, #ttng.tensor_memory, mutable>

// x times x is [7, 10, 15, 22], and is added to 100 twice. The second barrier shows that both products are done.
// CHECK: result0 = [120, 144]
func.func @main() -> tensor<2x1xf32> {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %values = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf16>
  %start = arith.constant dense<100.0> : tensor<2x2xf32>
  %x = ttg.local_alloc %values : (tensor<2x2xf16>) -> !shared
  %first = ttg.local_alloc : () -> !barrier
  %second = ttg.local_alloc : () -> !barrier
  ttng.init_barrier %first, 1 : !barrier
  ttng.init_barrier %second, 1 : !barrier
  %sums, %0 = ttng.tmem_alloc : () -> (!sums, !ttg.async.token)
  %1 = ttng.tmem_store %start, %sums[%0], %true : tensor<2x2xf32> -> !sums
  %2 = ttng.tc_gen5_mma %x, %x, %sums[], %true, %true, %first[%true] {is_async} : !shared, !shared, !sums, !barrier
  ttng.tc_gen5_mma %x, %x, %sums, %true, %true {is_async} : !shared, !shared, !sums
  ttng.tc_gen5_mma %x, %x, %sums, %false, %false {is_async} : !shared, !shared, !sums
  ttng.tc_gen5_commit %second : !barrier
  ttng.wait_barrier %second, %zero : !barrier
  %column = ttng.tmem_subslice %sums {N = 1 : i32} : !sums -> !column
  %result, %3 = ttng.tmem_load %column[%2] : !column -> tensor<2x1xf32>
  return %result : tensor<2x1xf32>
}
