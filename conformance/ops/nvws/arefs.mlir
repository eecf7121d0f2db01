// iota.npy holds the i32 numbers from 0 to 15, which the descriptors see as 4 rows.
// RUN: tilecheck run %s --entry channel --arg %S/iota.npy --arg 0 | FileCheck %s
// RUN: tilecheck opt %s | tilecheck run - --entry channel --arg %S/iota.npy --arg 0 | FileCheck %s
// RUN: not tilecheck run %s --entry channel --arg %S/iota.npy --arg 1 | FileCheck %s --check-prefix=PHASE
// RUN: tilecheck opt %s | tilecheck run - --entry groups | FileCheck %s --check-prefix=GROUPS
// PHASE: undefined (deadlock): nvws.aref.get.enter waits for a phase of stage 0

!stages = !ttg.memdesc<2x2x4xi32, #ttg.shared_memory, mutable>
!stage = !ttg.memdesc<2x4xi32, #ttg.shared_memory, mutable>
!aref = !nvws.aref<[!stages]>
!token = !ttg.async.token
!rows = tensor<2x4xi32>

// Both stages are filled before the first is read.
// CHECK: result0 = [4, 5, 6, 7, 8, 9, 10, 11]
// CHECK: result1 = [12, 13, 14, 15, 0, 1, 2, 3]
func.func @channel(%x: !tt.ptr<i32>, %phase: i32) -> (!rows, !rows) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %four = arith.constant 4 : i32
  %pitch = arith.constant 4 : i64
  %next = arith.constant 1 : i64
  %listed = arith.constant dense<[3, 0]> : tensor<2xi32>
  %blocks = tt.make_tensor_descriptor %x, [%four, %four], [%pitch, %next] : <i32>, <2x4xi32>
  %rows = tt.make_tensor_descriptor %x, [%four, %four], [%pitch, %next] : <i32>, <1x4xi32>
  %buffers = ttg.local_alloc : () -> !stages
  %aref = nvws.aref.create %buffers : !aref

  %first, %0 = nvws.aref.put.enter %aref : !aref -> !stage, !token
  nvws.descriptor_load %blocks[%one, %zero] 32 %first : !tt.tensordesc<2x4xi32>, i32, i32, !stage
  nvws.aref.put.exit %aref, %0 [#nvws.async_op<tma_load>] : !aref, !token
  %second, %1 = nvws.aref.put.enter %aref : !aref -> !stage, !token
  nvws.descriptor_gather %rows[%listed, %zero] 32 %second : !tt.tensordesc<1x4xi32>, tensor<2xi32>, i32, !stage
  nvws.aref.put.exit %aref, %1 [#nvws.async_op<tma_load>] : !aref, !token

  %full, %2 = nvws.aref.get.enter %aref[%zero, %phase] : !aref -> !stage, !token
  %a = ttg.local_load %full : !stage -> !rows
  nvws.aref.get.exit %aref[%zero], %2 [#nvws.async_op<none>] : !aref, !token
  %other = nvws.aref.buffer %aref[%one], %2 : !aref, !token -> !stage
  %b = ttg.local_load %other : !stage -> !rows
  return %a, %b : !rows, !rows
}

// The first group waits for the second.
// GROUPS: result0 = [7]
func.func @groups() -> tensor<1xi32> {
  %zero = arith.constant 0 : i32
  %seven = arith.constant dense<7> : tensor<1xi32>
  %cell = ttg.local_alloc : () -> !ttg.memdesc<1xi32, #ttg.shared_memory, mutable>
  %barrier = ttg.local_alloc : () -> !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
  ttng.init_barrier %barrier, 1 : !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
  %result = nvws.warp_group
  partition0 num_warps(4) {
    ttng.wait_barrier %barrier, %zero : !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
    %value = ttg.local_load %cell : !ttg.memdesc<1xi32, #ttg.shared_memory, mutable> -> tensor<1xi32>
    nvws.warp_group.yield %value : tensor<1xi32>
  }
  partition1 num_warps(1) {
    ttg.local_store %seven, %cell : tensor<1xi32> -> !ttg.memdesc<1xi32, #ttg.shared_memory, mutable>
    ttng.arrive_barrier %barrier, 1 : !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
    nvws.warp_group.return
  } -> tensor<1xi32>
  return %result : tensor<1xi32>
}
