// RUN: tilecheck opt %s --passes 'store-carried-tiles' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @loop(%{{.*}}: memref<4xf32>) -> (memref<4xf32>, index)
// CHECK: %[[SLOT:.*]] = memref.alloca() : memref<4xf32>
// CHECK: tile.store %{{.*}}, %[[SLOT]]
// CHECK: scf.for {{.*}} -> (index) {
// CHECK-NEXT: tile.load %[[SLOT]] strides [1] : memref<4xf32> -> tensor<4xf32>
// CHECK: tile.store %{{.*}}, %[[SLOT]]
// CHECK-NEXT: scf.yield %{{.*}} : index
// CHECK: memref.alloc() : memref<4xf32>
func.func @loop(%x: vector<4xf32>) -> (vector<4xf32>, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r:2 = scf.for %i = %c1 to %c4 step %c1 iter_args(%t = %x, %last = %c1) -> (vector<4xf32>, index) {
    %next = arith.mulf %t, %x : vector<4xf32>
    scf.yield %next, %i : vector<4xf32>, index
  }
  return %r#0, %r#1 : vector<4xf32>, index
}

// A function that calls itself is not inlined.
// CHECK-LABEL: @recursive
// CHECK: %[[RESULT:.*]] = func.call @recursive(%{{.*}}) : (memref<4xi32>, i8) -> memref<4xi32>
// CHECK-NEXT: tile.load %[[RESULT]]
// CHECK-NEXT: memref.dealloc %[[RESULT]]
func.func @recursive(%x: tensor<4xi32>, %bits: i8) -> tensor<4xi32> {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %is_done = arith.cmpi eq, %bits, %c0 : i8
  %r = scf.if %is_done -> tensor<4xi32> {
    scf.yield %x : tensor<4xi32>
  } else {
    %rest = arith.shrui %bits, %c1 : i8
    %inner = func.call @recursive(%x, %rest) : (tensor<4xi32>, i8) -> tensor<4xi32>
    %sum = arith.addi %inner, %x : tensor<4xi32>
    scf.yield %sum : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
