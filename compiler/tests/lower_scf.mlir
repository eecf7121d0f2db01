// RUN: tilecheck opt %s --passes lower-scf | FileCheck %s --implicit-check-not=scf.forall --implicit-check-not=scf.index_switch
// RUN: for entry in fill halvings; do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: func.func @fill(
// CHECK: scf.parallel (%[[I:.*]], %[[J:.*]]) =
// CHECK: memref.store %{{.*}}[%[[I]], %[[J]]]
func.func @fill(%grid: memref<4x8xf32>, %x: f32) {
  scf.forall (%i, %j) in (4, 8) { memref.store %x, %grid[%i, %j] : memref<4x8xf32> }
  return
}

// CHECK-LABEL: func.func @choose(
// CHECK: %[[OUTER:.*]] = scf.if
// CHECK-NEXT: scf.yield %arg1
// CHECK: %[[INNER:.*]] = scf.if
// CHECK-NEXT: scf.yield %arg2
// CHECK: scf.yield %arg3
// CHECK: scf.yield %[[INNER]]
// CHECK: return %[[OUTER]]
func.func @choose(%case: index, %a: f32, %b: f32, %c: f32) -> f32 {
  %chosen = scf.index_switch %case -> f32
  case 1 { scf.yield %a : f32 }
  case 2 { scf.yield %b : f32 }
  default { scf.yield %c : f32 }
  return %chosen : f32
}

// CHECK-LABEL: func.func private @halvings_region_0(
// CHECK: cf.cond_br
// CHECK-LABEL: func.func @halvings(
// CHECK: scf.for
// CHECK-NEXT: func.call @halvings_region_0(
func.func @halvings(%x: i32, %lanes: vector<4xi32>) -> (i32, vector<4xi32>) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%total = %c0, %v = %lanes) -> (i32, vector<4xi32>) : i32 {
    %next:2 = scf.execute_region -> (i32, vector<4xi32>) {
      cf.br ^test(%x, %total : i32, i32)
    ^test(%left: i32, %count: i32):
      %half = arith.shrui %left, %c1 : i32
      %more = arith.addi %count, %c1 : i32
      %goes_on = arith.cmpi ugt, %left, %i : i32
      cf.cond_br %goes_on, ^test(%half, %more : i32, i32), ^done
    ^done:
      %twice = arith.addi %v, %v : vector<4xi32>
      scf.yield %count, %twice : i32, vector<4xi32>
    }
    scf.yield %next#0, %next#1 : i32, vector<4xi32>
  }
  return %r#0, %r#1 : i32, vector<4xi32>
}
