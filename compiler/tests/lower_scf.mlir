// RUN: tilecheck opt %s --passes lower-scf | FileCheck %s --implicit-check-not=scf.forall --implicit-check-not=scf.index_switch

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
