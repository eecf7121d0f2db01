// RUN: tilecheck opt %s --passes 'generalize-linalg,linalg-to-loops' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @any_body
// CHECK: scf.for %[[I:[a-z0-9]+]]
// CHECK: scf.for %[[J:[a-z0-9]+]]
// CHECK: memref.load %arg0[%[[J]], %[[I]]]
// CHECK: memref.store %{{.*}}, %arg2[%[[J]]]
// CHECK: memref.store %{{.*}}, %arg1[%[[I]], %[[J]]]
func.func @any_body(%x: memref<3x2xi32>, %y: memref<2x3xi32>, %last: memref<3xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%x : memref<3x2xi32>) outs(%y : memref<2x3xi32>) {
  ^bb0(%next: i32, %old: i32):
    %j = linalg.index 1 : index
    memref.store %next, %last[%j] : memref<3xi32>
    linalg.yield %next : i32
  }
  return
}

// CHECK-LABEL: @no_loops
// CHECK-NOT: scf.for
// CHECK: memref.store %arg0, %arg1[]
func.func @no_loops(%x: f32, %y: memref<f32>) {
  linalg.fill ins(%x : f32) outs(%y : memref<f32>)
  return
}
