// RUN: tilecheck opt %s --passes 'lower-composites{capacity=64}' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done
// RUN: for ranks in 1 2 3 8; do tilecheck diff %s --ranks $ranks --passes 'lower-composites{capacity=64},default' --exact || exit 1; done

// CHECK: dist.wait
// CHECK: [[OWN:%[0-9]+]] = dist.pointer %arg0
// CHECK: dist.remote_load {{.*}} -> tensor<1x16xf32, #tile.space<vector, 64>>
// CHECK: [[SUM:%[0-9]+]] = scf.for
// CHECK: dist.remote_load
// CHECK-NEXT: arith.addf
// CHECK: tile.store [[SUM]], [[OWN]]
// CHECK: dist.wait
// CHECK: [[DONE:%[0-9]+]] = dist.remote_load
// CHECK-NEXT: tile.store [[DONE]]
// CHECK: dist.wait
// CHECK-NOT: dist.allreduce
func.func @main(%w: !dist.tensor<2x5x7xf32>) {
  dist.allreduce addf %w : !dist.tensor<2x5x7xf32>
  return
}
