// RUN: tilecheck opt %s --passes lower-affine,lower-index | FileCheck %s --implicit-check-not=affine. --implicit-check-not=index.

// CHECK-LABEL: func.func @strided(
// CHECK-SAME: %[[ROW:.*]]: memref<?xf32>, %[[N:.*]]: index, %[[X:.*]]: f32)
// CHECK: %[[HALF:.*]] = arith.shrsi %[[N]]
// CHECK: %[[END:.*]] = arith.minsi %[[HALF]]
// CHECK: scf.for %[[I:.*]] = %{{.*}} to %[[END]] step
// CHECK: %[[AT:.*]] = arith.muli %[[I]]
// CHECK: memref.store %[[X]], %[[ROW]][%[[AT]]]
func.func @strided(%row: memref<?xf32>, %n: index, %x: f32) {
  %one = index.constant 1
  %half = index.shrs %n, %one
  affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%half] {
    affine.store %x, %row[%i * 2] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func.func @largest(
// CHECK: %[[START:.*]] = arith.constant 0xFF800000 : f32
// CHECK: scf.parallel {{.*}} init (%[[START]])
// CHECK: scf.reduce(
// CHECK: arith.maximumf
func.func @largest(%row: memref<8xf32>) -> f32 {
  %most = affine.parallel (%i) = (0) to (8) reduce ("maximumf") -> f32 {
    %x = affine.load %row[%i] : memref<8xf32>
    affine.yield %x : f32
  }
  return %most : f32
}
