// RUN: tilecheck run %s --entry dots --arg 1 | FileCheck %s --check-prefix=ADDED
// RUN: tilecheck run %s --entry dots --arg 0 | FileCheck %s --check-prefix=FRESH
// RUN: sed 's/pendings = 1/pendings = 2/' %s | not tilecheck run - --entry dots --arg 1 | FileCheck %s --check-prefix=RACE
// RUN: sed 's/pendings = 0/pendings = 1/' %s | not tilecheck run - --entry dots --arg 1 | FileCheck %s --check-prefix=EARLY
// RACE: undefined (race): {{.*}}ttng.warp_group_dot is still reading
// EARLY: undefined (poison)

!shared = !ttg.memdesc<2x2xf16, #ttg.shared_memory, mutable>
!half = tensor<2x2xf16>
!sum = tensor<2x2xf32>

// x times x is [7, 10, 15, 22], and is added twice.
// ADDED: result0 = [114, 120, 130, 144]
// FRESH: result0 = [14, 20, 30, 44]
func.func @dots(%use_c: i1) -> !sum {
  %x = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : !half
  %c = arith.constant dense<100.0> : !sum
  %first = ttg.local_alloc %x : (!half) -> !shared
  %second = ttg.local_alloc %x : (!half) -> !shared
  ttng.fence_async_shared {bCluster = false}
  %0 = ttng.warp_group_dot %first, %first, %c, %use_c {isAsync = true} : !shared * !shared -> !sum
  %1 = ttng.dot_async %x, %second, %0 {inputPrecision = 0 : i32} : !half * !shared -> !sum
  %2:2 = ttng.warp_group_dot_wait %1, %first {pendings = 1 : i32} : !sum, !shared
  ttg.local_store %x, %first : !half -> !shared
  %3 = triton_nvidia_gpu.dot_wait %2#0 {pendings = 0 : i32} : !sum
  return %3 : !sum
}
