// RUN: tilecheck opt %s --passes expand-block-pointers | FileCheck %s --implicit-check-not='!tt.ptr<tensor' --implicit-check-not=tensordesc
// RUN: for entry in blocks rows; do tilecheck diff %s --entry $entry --on cpu --exact || exit 1; done

// CHECK-LABEL: @blocks
// CHECK: scf.for {{.*}} -> (!tt.ptr<f32>, i1, i64, i64, i64, f32)
// CHECK: tt.call @ahead
// CHECK-COUNT-5: arith.select
// CHECK: tt.load %{{.*}}, %{{.*}}, %{{.*}} : tensor<4x!tt.ptr<f32>>
tt.func public @blocks(%x: !tt.ptr<f32>, %y: !tt.ptr<f32>, %moves: i1) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %before = arith.constant -6 : i32
  %size = arith.constant 7 : i64
  %stride = arith.constant 2 : i64
  %zero = arith.constant 0.0 : f32
  %start = tt.make_tensor_ptr %x, [%size], [%stride], [%before] {order = array<i32: 0>} : <tensor<4xf32>>
  %end:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%block = %start, %unused = %zero) -> (!tt.ptr<tensor<4xf32>>, f32) : i32 {
    %next = tt.call @ahead(%block) : (!tt.ptr<tensor<4xf32>>) -> !tt.ptr<tensor<4xf32>>
    %chosen = arith.select %moves, %next, %block : !tt.ptr<tensor<4xf32>>
    %values = tt.load %chosen {boundaryCheck = array<i32: 0>, padding = 2 : i32} : !tt.ptr<tensor<4xf32>>
    %offset = arith.muli %i, %c4 : i32
    %to = tt.make_tensor_ptr %y, [%size], [%stride], [%offset] {order = array<i32: 0>} : <tensor<4xf32>>
    tt.store %to, %values : !tt.ptr<tensor<4xf32>>
    scf.yield %next, %unused : !tt.ptr<tensor<4xf32>>, f32
  }
  tt.return
}

// CHECK-LABEL: private @ahead
// CHECK-SAME: -> (!tt.ptr<f32>, i1, i64, i64, i64)
tt.func private @ahead(%block: !tt.ptr<tensor<4xf32>>) -> !tt.ptr<tensor<4xf32>> attributes {noinline = true} {
  %c4 = arith.constant 4 : i32
  %next = tt.advance %block, [%c4] : <tensor<4xf32>>
  tt.return %next : !tt.ptr<tensor<4xf32>>
}

// CHECK-LABEL: @rows
// CHECK: tt.load
// CHECK: tt.store
// CHECK: tt.atomic_rmw umax
tt.func public @rows(%x: !tt.ptr<i32>, %y: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c6 = arith.constant 6 : i32
  %c1 = arith.constant 1 : i64
  %c8 = arith.constant 8 : i64
  %picked = arith.constant dense<[3, -1, 0, 9, 5, 1, 2, 7]> : tensor<8xi32>
  %lanes = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %from = tt.make_tensor_descriptor %x, [%c6, %c6], [%c8, %c1] : <i32>, <tensor<1x8xsi32>>
  %to = tt.make_tensor_descriptor %y, [%c6, %c6], [%c8, %c1] : <i32>, <tensor<1x8xsi32>>
  %values = tt.descriptor_gather %from[%picked, %c4] : (!tt.tensordesc<tensor<1x8xsi32>>, tensor<8xi32>, i32) -> tensor<8x8xi32>
  tt.descriptor_scatter %to[%lanes, %c0], %values : !tt.tensordesc<tensor<1x8xsi32>>, tensor<8xi32>, i32, tensor<8x8xi32>
  %whole = tt.make_tensor_descriptor %x, [%c6, %c6], [%c8, %c1] : <i32>, <tensor<8x8xui32>>
  tt.descriptor_reduce max, %whole[%c4, %c0], %values : !tt.tensordesc<tensor<8x8xui32>>, tensor<8x8xi32>
  tt.return
}
