// RUN: tilecheck opt %s --passes carry-offsets | FileCheck %s
// RUN: tilecheck diff %s --entry nest --passes carry-offsets,structure-accesses --exact
// RUN: tilecheck diff %s --entry until --passes carry-offsets --exact --arg 2000000000

// Lanes that move by different amounts are still carried as a tile.
// CHECK-LABEL: @nest
// CHECK: scf.for {{.*}} -> (i64, tensor<4xi32>)
// CHECK: scf.for {{.*}} -> (i64)
func.func @nest(%x: !tt.ptr<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %fours = arith.constant dense<4> : tensor<4xi32>
  %lanes = tile.iota 0 : tensor<4xi32>
  %xs = tile.broadcast %x : !tt.ptr<i32> -> tensor<4x!tt.ptr<i32>>
  %start = tile.addptr %xs, %lanes : tensor<4x!tt.ptr<i32>>, tensor<4xi32>
  %end:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%row = %start, %fan = %fours) -> (tensor<4x!tt.ptr<i32>>, tensor<4xi32>) {
    %row_end = scf.for %j = %c0 to %c3 step %c1 iter_args(%p = %row) -> tensor<4x!tt.ptr<i32>> {
      tile.scatter %fan, %p : tensor<4xi32>, tensor<4x!tt.ptr<i32>>
      %next = tile.addptr %p, %fours : tensor<4x!tt.ptr<i32>>, tensor<4xi32>
      scf.yield %next : tensor<4x!tt.ptr<i32>>
    }
    %next_row = tile.addptr %row_end, %fours : tensor<4x!tt.ptr<i32>>, tensor<4xi32>
    %wider = arith.addi %fan, %lanes : tensor<4xi32>
    scf.yield %next_row, %wider : tensor<4x!tt.ptr<i32>>, tensor<4xi32>
  }
  tile.scatter %lanes, %end#0 : tensor<4xi32>, tensor<4x!tt.ptr<i32>>
  return
}

// The offset wraps just as the lanes did.
// CHECK-LABEL: @until
// CHECK: scf.while {{.*}} : (i32, index) -> (index, i32)
func.func @until(%step: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %lanes = tile.iota 0 : tensor<4xi32>
  %steps = tile.broadcast %step : i32 -> tensor<4xi32>
  %end:2 = scf.while (%t = %lanes, %i = %c0) : (tensor<4xi32>, index) -> (index, tensor<4xi32>) {
    %goes_on = arith.cmpi slt, %i, %c3 : index
    scf.condition(%goes_on) %i, %t : index, tensor<4xi32>
  } do {
  ^bb0(%i: index, %t: tensor<4xi32>):
    %moved = arith.addi %steps, %t : tensor<4xi32>
    %next = arith.addi %i, %c1 : index
    scf.yield %moved, %next : tensor<4xi32>, index
  }
  return %end#1 : tensor<4xi32>
}
