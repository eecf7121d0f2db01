// RUN: tilecheck opt %s --passes launch-kernels,assign-layouts,stage-exchanges,allocate-shared-memory,insert-barriers \
// RUN:   | FileCheck %s
// RUN: tilecheck diff %s --entry transpose --passes cuda --exact
// RUN: tilecheck diff %s --entry relay --passes cuda --exact
// RUN: tilecheck diff %s --entry count --passes cuda --exact

// Without the pass, the interpreter finds the race as soon as threads run the code.
// RUN: NO_BARRIERS=launch-kernels,assign-layouts,stage-exchanges,allocate-shared-memory,map-to-threads
// RUN: not tilecheck diff %s --entry transpose --passes $NO_BARRIERS | FileCheck %s --check-prefix=RACE
// RUN: not tilecheck diff %s --entry relay --passes $NO_BARRIERS | FileCheck %s --check-prefix=RACE
// RACE: map-to-threads: undefined (race)
// RACE-NEXT: nothing orders the two (in thread

// CHECK-LABEL: @transpose
// CHECK: tile.load %arg0
// CHECK-NOT: gpu.barrier
// CHECK: tile.store {{.*}} memref
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: tile.load {{.*}} memref
// CHECK-NOT: gpu.barrier
func.func @transpose(%in: !tt.ptr<f32>, %out: !tt.ptr<f32>) {
  %x = tile.load %in strides [32, 1] : !tt.ptr<f32> -> tensor<32x32xf32>
  %y = tile.transpose %x [1, 0] : tensor<32x32xf32> -> tensor<32x32xf32>
  tile.store %y, %out strides [32, 1] : tensor<32x32xf32>, !tt.ptr<f32>
  return
}

// Each iteration reads what the last one wrote.
// CHECK-LABEL: @relay
// CHECK: scf.for
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: tile.load
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: tile.store
func.func @relay(%p: !tt.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %x = tile.load %p[%c1] strides [1] : !tt.ptr<f32> -> tensor<64xf32>
    tile.store %x, %p strides [1] : tensor<64xf32>, !tt.ptr<f32>
  }
  return
}

// An atomic publishes what all threads stored before it, and one thread tells the others what it saw.
// CHECK-LABEL: @count
// CHECK: tile.store
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: %[[OLD:.*]] = tile.atomic
// CHECK-NEXT: tile.store %[[OLD]]
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: tile.load
func.func @count(%data: !tt.ptr<i32>, %counter: !tt.ptr<i32>, %out: !tt.ptr<i32>) {
  %one = arith.constant 1 : i32
  %lanes = tile.iota 0 : tensor<64xi32>
  tile.store %lanes, %data strides [1] : tensor<64xi32>, !tt.ptr<i32>
  %old = tile.atomic addi %counter, %one : !tt.ptr<i32>
  %all = tile.broadcast %old : i32 -> tensor<64xi32>
  tile.store %all, %out strides [1] : tensor<64xi32>, !tt.ptr<i32>
  return
}
