// RUN: tilecheck opt %s --passes expand-triton-ops | FileCheck %s
// RUN: for entry in pairs counts mapped; do tilecheck diff %s --entry $entry --on cpu --exact || exit 1; done

// CHECK-LABEL: @pairs
// CHECK: tile.insert {{.*}} [0, 1] : tensor<8x1xi32> into tensor<8x2xi32>
// CHECK: tile.slice {{.*}} [0, 1] : tensor<8x2xi32> -> tensor<8x1xi32>
// CHECK: tile.insert {{.*}} [1, 0] : tensor<1x8xi32> into tensor<2x8xi32>
tt.func public @pairs(%x: !tt.ptr<i32>, %a: i32, %b: i32) {
  %lanes = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %from = tt.addptr %xs, %lanes : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  %values = tt.load %from : tensor<8x!tt.ptr<i32>>
  %joined = tt.join %values, %lanes : tensor<8xi32> -> tensor<8x2xi32>
  %left, %right = tt.split %joined : tensor<8x2xi32> -> tensor<8xi32>
  %both = tt.cat %right, %left : tensor<8xi32> -> tensor<16xi32>
  %pair = tt.join %a, %b : i32 -> tensor<2xi32>
  %first, %second = tt.split %pair : tensor<2xi32> -> i32
  %difference = arith.subi %first, %second : i32
  %differences = tt.splat %difference : i32 -> tensor<16xi32>
  %result = arith.addi %both, %differences : tensor<16xi32>
  %all = tt.make_range {start = 0 : i32, end = 16 : i32} : tensor<16xi32>
  %ys = tt.splat %x : !tt.ptr<i32> -> tensor<16x!tt.ptr<i32>>
  %to = tt.addptr %ys, %all : tensor<16x!tt.ptr<i32>>, tensor<16xi32>
  tt.store %to, %result : tensor<16x!tt.ptr<i32>>
  tt.return
}

// CHECK-LABEL: @counts
// CHECK: scf.for
// CHECK: arith.cmpi eq
tt.func public @counts(%x: !tt.ptr<i32>, %n: i32) {
  %lanes = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %limit = tt.splat %n : i32 -> tensor<8xi32>
  %mask = arith.cmpi slt, %lanes, %limit : tensor<8xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %at = tt.addptr %xs, %lanes : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  %values = tt.load %at, %mask : tensor<8x!tt.ptr<i32>>
  %bins = tt.histogram %values, %mask : tensor<8xi32> -> tensor<8xi32>
  tt.store %at, %bins : tensor<8x!tt.ptr<i32>>
  tt.return
}

// CHECK-LABEL: @mapped
// CHECK: scf.for
// CHECK: tt.call @map_0({{.*}}) : (i32, i32, i32) -> (i32, i32)
// CHECK: tt.func private @map_0
// CHECK: cf.cond_br
tt.func public @mapped(%x: !tt.ptr<i32>, %outer: i32) {
  %lanes = tt.make_range {start = 0 : i32, end = 8 : i32} : tensor<8xi32>
  %xs = tt.splat %x : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %at = tt.addptr %xs, %lanes : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  %values = tt.load %at : tensor<8x!tt.ptr<i32>>
  %sorted = "tt.map_elementwise"(%values) <{pack = 2 : i32}> ({
  ^bb0(%a: i32, %b: i32):
    %in_order = arith.cmpi sle, %a, %b : i32
    cf.cond_br %in_order, ^keep, ^swap
  ^keep:
    tt.map_elementwise.return %a, %outer : i32, i32
  ^swap:
    tt.map_elementwise.return %b, %a : i32, i32
  }) : (tensor<8xi32>) -> tensor<8xi32>
  tt.store %at, %sorted : tensor<8x!tt.ptr<i32>>
  tt.return
}
