// RUN: tilecheck opt %s --passes dce | FileCheck %s
// RUN: tilecheck diff %s --entry carried --passes dce --exact

// CHECK-LABEL: @carried
// CHECK-NOT: memref.load
// CHECK: scf.for {{.*}} -> (i32, i32)
// CHECK-NOT: arith.muli
// CHECK: scf.if {{.*}} -> (i32)
// CHECK: memref.store
func.func @carried(%x: i32, %c: i1, %cell: memref<i32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %unused = memref.load %cell[] : memref<i32>
  %r:3 = scf.for %i = %c0 to %c4 step %c1 iter_args(%dead = %unused, %stored = %x, %kept = %x) -> (i32, i32, i32) {
    %feeds_itself = arith.muli %dead, %kept : i32
    %next = arith.addi %stored, %x : i32
    %s:2 = scf.if %c -> (i32, i32) {
      scf.yield %feeds_itself, %kept : i32, i32
    } else {
      memref.store %stored, %cell[] : memref<i32>
      scf.yield %dead, %next : i32, i32
    }
    scf.yield %s#0, %next, %s#1 : i32, i32, i32
  }
  return %r#2 : i32
}

// CHECK-LABEL: @waits
// CHECK: scf.while
// CHECK: tile.load
func.func @waits(%flag: !tt.ptr<i1>) {
  scf.while : () -> () {
    %busy = tile.load %flag : !tt.ptr<i1> -> i1
    scf.condition(%busy)
  } do {
    scf.yield
  }
  return
}
