// RUN: tilecheck opt %s --passes cse | FileCheck %s
// RUN: tilecheck diff %s --passes cse --exact

// CHECK: %[[SUM:.*]] = arith.addi
// CHECK-NEXT: arith.addi {{.*}} overflow<nsw>
// CHECK-NEXT: memref.load
// CHECK-NEXT: scf.if
// CHECK-NEXT: arith.muli %[[SUM]], %[[SUM]]
// CHECK: else
// CHECK-NEXT: arith.muli %[[SUM]], %[[SUM]]
// CHECK: memref.load
// CHECK-NEXT: arith.muli %[[SUM]], %[[SUM]]
func.func @merges_only_what_dominates(%a: i32, %b: i32, %c: i1, %cell: memref<i32>) -> (i32, i32, i32) {
  %x = arith.addi %a, %b : i32
  %y = arith.addi %a, %b : i32
  %other_flags = arith.addi %a, %b overflow<nsw> : i32
  %before = memref.load %cell[] : memref<i32>
  scf.if %c {
    %z = arith.addi %a, %b : i32
    %square = arith.muli %y, %z : i32
    memref.store %square, %cell[] : memref<i32>
  } else {
    %square = arith.muli %x, %x : i32
    memref.store %square, %cell[] : memref<i32>
  }
  %after = memref.load %cell[] : memref<i32>
  %square = arith.muli %x, %y : i32
  return %before, %after, %square : i32, i32, i32
}
