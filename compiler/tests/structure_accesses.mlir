// RUN: tilecheck opt %s --passes structure-accesses --remarks 2>%t.remarks | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
// RUN: tilecheck opt %s --passes 'structure-accesses{force-fallback}' | FileCheck %s --check-prefix=FORCED
// RUN: for entry in through_a_cast rows_by_index modulo unaligned_start switched_off; do \
// RUN:   tilecheck diff %s --entry $entry --passes structure-accesses --exact || exit 1; done

// FORCED-NOT: strides

// The mask also feeds data, so it survives.
// CHECK-LABEL: @through_a_cast
// CHECK: %[[MASK:.*]] = arith.cmpi slt
// CHECK: tile.load %{{.*}} strides [4] valid [%{{.*}}] : !tt.ptr<i8> -> tensor<8xi8>
// CHECK: arith.select %[[MASK]]
func.func @through_a_cast(%x: !tt.ptr<i32>, %n: i32) -> tensor<8xi8> {
  %lanes = tile.iota 0 : tensor<8xi32>
  %limit = tile.broadcast %n : i32 -> tensor<8xi32>
  %mask = arith.cmpi slt, %lanes, %limit : tensor<8xi32>
  %xs = tile.broadcast %x : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %words = tile.addptr %xs, %lanes : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  %bytes = tile.pointer_cast %words : tensor<8x!tt.ptr<i32>> to tensor<8x!tt.ptr<i8>>
  %low = tile.gather %bytes mask %mask : tensor<8x!tt.ptr<i8>> -> tensor<8xi8>
  %zeros = arith.constant dense<0> : tensor<8xi8>
  %result = arith.select %mask, %low, %zeros : tensor<8xi1>, tensor<8xi8>
  return %result : tensor<8xi8>
}

// CHECK-LABEL: @rows_by_index
// CHECK: tile.gather %{{.*}}[%{{.*}}] strides [0, 1] : !tt.ptr<f32>, tensor<4x1xi32> -> tensor<4x8xf32>
func.func @rows_by_index(%x: !tt.ptr<f32>) -> tensor<4x8xf32> {
  %rows = tile.iota 0 : tensor<4x8xi32>
  %columns = tile.iota 1 : tensor<4x8xi32>
  %squares = arith.muli %rows, %rows : tensor<4x8xi32>
  %offsets = arith.addi %squares, %columns : tensor<4x8xi32>
  %xs = tile.broadcast %x : !tt.ptr<f32> -> tensor<4x8x!tt.ptr<f32>>
  %at = tile.addptr %xs, %offsets : tensor<4x8x!tt.ptr<f32>>, tensor<4x8xi32>
  // REMARK: mlir:[[@LINE+1]]:13: remark: dimension 0 of this load is indexed: its addresses come from arith.muli
  %values = tile.gather %at : tensor<4x8x!tt.ptr<f32>> -> tensor<4x8xf32>
  return %values : tensor<4x8xf32>
}

// CHECK-LABEL: @modulo
// CHECK: scf.if
// CHECK-NEXT: tile.load %{{.*}} strides [1]
// CHECK: else
// CHECK-NEXT: tile.gather
func.func @modulo(%x: !tt.ptr<f32>, %start: i32, %n: i32) -> tensor<8xf32> {
  %lanes = tile.iota 0 : tensor<8xi32>
  %starts = tile.broadcast %start : i32 -> tensor<8xi32>
  %sizes = tile.broadcast %n : i32 -> tensor<8xi32>
  %indices = arith.addi %starts, %lanes : tensor<8xi32>
  %wrapped = arith.remsi %indices, %sizes : tensor<8xi32>
  %xs = tile.broadcast %x : !tt.ptr<f32> -> tensor<8x!tt.ptr<f32>>
  %at = tile.addptr %xs, %wrapped : tensor<8x!tt.ptr<f32>>, tensor<8xi32>
  // REMARK: mlir:[[@LINE+1]]:13: remark: {{.*}} only if a division or a remainder wraps within the tile
  %values = tile.gather %at : tensor<8x!tt.ptr<f32>> -> tensor<8xf32>
  return %values : tensor<8xf32>
}

// Near the largest integer, later lanes wrap and pass the test again. So this mask is no extent.
// CHECK-LABEL: @unaligned_start
// CHECK: tile.store %{{.*}} strides [1] mask %
func.func @unaligned_start(%x: !tt.ptr<i32>, %start: i32, %end: i32) {
  %lanes = tile.iota 0 : tensor<8xi32>
  %starts = tile.broadcast %start : i32 -> tensor<8xi32>
  %ends = tile.broadcast %end : i32 -> tensor<8xi32>
  %indices = arith.addi %starts, %lanes : tensor<8xi32>
  %mask = arith.cmpi slt, %indices, %ends : tensor<8xi32>
  %xs = tile.broadcast %x : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %at = tile.addptr %xs, %lanes : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  tile.scatter %indices, %at mask %mask : tensor<8xi32>, tensor<8x!tt.ptr<i32>>
  return
}

// Where the condition is false the row is unspecified, and so are the address, the extent and the test for a wrap.
// CHECK-LABEL: @switched_off
// CHECK: scf.if
func.func @switched_off(%x: !tt.ptr<i32>, %rows: !tt.ptr<i32>, %is_on: i1) {
  %row = tile.load %rows mask %is_on : !tt.ptr<i32> -> i32
  %lanes = tile.iota 0 : tensor<8xi32>
  %starts = tile.broadcast %row : i32 -> tensor<8xi32>
  %sizes = arith.constant dense<20> : tensor<8xi32>
  %indices = arith.addi %starts, %lanes : tensor<8xi32>
  %wrapped = arith.remui %indices, %sizes : tensor<8xi32>
  %inside = arith.cmpi slt, %lanes, %starts : tensor<8xi32>
  %on = tile.broadcast %is_on : i1 -> tensor<8xi1>
  %mask = arith.andi %inside, %on : tensor<8xi1>
  %xs = tile.broadcast %x : !tt.ptr<i32> -> tensor<8x!tt.ptr<i32>>
  %at = tile.addptr %xs, %wrapped : tensor<8x!tt.ptr<i32>>, tensor<8xi32>
  tile.scatter %lanes, %at mask %mask : tensor<8xi32>, tensor<8x!tt.ptr<i32>>
  return
}
