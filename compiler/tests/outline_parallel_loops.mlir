// RUN: tilecheck opt %s --passes outline-parallel-loops | FileCheck %s
// RUN: tilecheck opt %s --passes outline-parallel-loops --remarks 2>&1 | FileCheck %s --check-prefix REMARK
// RUN: tilecheck opt %s --passes serialize-parallel-loops | FileCheck %s --check-prefix SERIAL --implicit-check-not scf.parallel
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu --threads 3 || exit 1; done

// Rows 1, 3, 5, 7 and columns 2, 5, 8 are twelve iterations. The inner loop is serial.
// CHECK-LABEL: func.func private @nested_iteration_0(
// CHECK: arith.remui
// CHECK: scf.for
// CHECK-LABEL: func.func @nested(
// CHECK: %[[COUNT:.*]] = arith.constant 12 : index
// CHECK: scf.parallel (%[[N:.*]]) = (%{{.*}}) to (%[[COUNT]])
// CHECK-NEXT: func.call @nested_iteration_0(%[[N]], %arg0)
// SERIAL-LABEL: @nested
// SERIAL-COUNT-3: scf.for
func.func @nested(%grid: memref<8x9x5xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%i, %j) = (%c1, %c2) to (%c8, %c9) step (%c2, %c3) {
    scf.parallel (%k) = (%c0) to (%c5) step (%c1) {
      %product = arith.muli %i, %j : index
      %sum = arith.addi %product, %k : index
      memref.store %sum, %grid[%i, %j, %k] : memref<8x9x5xindex>
    }
  }
  return
}

// Two ranges that run backwards have no iterations, though the product of their lengths is positive.
func.func @backwards(%x: memref<4x4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  scf.parallel (%i, %j) = (%c3, %c3) to (%c0, %c0) step (%c1, %c1) {
    memref.store %one, %x[%i, %j] : memref<4x4xi32>
  }
  return
}

// CHECK-LABEL: func.func @shared_tile(
// CHECK: tile.store %{{.*}}, %[[BUFFER:.*]] strides
// CHECK: scf.parallel
// CHECK-NEXT: func.call @shared_tile_iteration_0({{.*}}%[[BUFFER]]
func.func @shared_tile(%x: memref<6x20xf32>, %y: memref<20xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %c120 = arith.constant 120 : index
  %bias = tile.load %y strides [1] : memref<20xf32> -> tensor<20xf32>
  scf.parallel (%at) = (%c0) to (%c120) step (%c20) {
    %row = tile.load %x[%at] strides [1] : memref<6x20xf32> -> tensor<20xf32>
    %sum = arith.addf %row, %bias : tensor<20xf32>
    tile.store %sum, %x[%at] strides [1] : tensor<20xf32>, memref<6x20xf32>
  }
  return
}

func.func private @add(%total: memref<f32>, %term: f32) {
  %old = memref.atomic_rmw addf %term, %total[] : (f32, memref<f32>) -> f32
  return
}

// REMARK: runs on one thread, because of 'memref.atomic_rmw'
// CHECK-LABEL: func.func @atomic_in_callee(
// CHECK-NOT: scf.parallel
// CHECK: scf.for
func.func @atomic_in_callee(%x: memref<50xf32>, %total: memref<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c50 = arith.constant 50 : index
  scf.parallel (%i) = (%c0) to (%c50) step (%c1) {
    %term = memref.load %x[%i] : memref<50xf32>
    func.call @add(%total, %term) : (memref<f32>, f32) -> ()
  }
  return
}
