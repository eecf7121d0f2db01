// RUN: tilecheck opt %s --passes 'lower-tensor-collectives' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done

// CHECK-LABEL: @barrier
// CHECK: scf.if
// CHECK: scf.for
// CHECK: dist.wait %{{.*}} signal 8
// CHECK: scf.for
// CHECK: dist.notify %{{.*}} signal 8
// CHECK: scf.if
// CHECK-NEXT: dist.notify [[FIRST:%[0-9]+]] signal 8
// CHECK-NEXT: dist.wait [[FIRST]] signal 8
// CHECK-NOT: dist.
func.func @barrier(%w: !dist.tensor<4xf32>) {
  dist.barrier
  return
}

// CHECK-LABEL: @broadcast
// CHECK: dist.wait
// CHECK: [[BOX:%[0-9]+]] = dist.get %arg0 [0, 0] from %{{.*}} -> tensor<3x5xf32>
// CHECK-NEXT: dist.put [[BOX]], %arg0 [0, 0] :
// CHECK: dist.wait
func.func @broadcast(%w: !dist.tensor<3x5xf32>) {
  %one = arith.constant 1 : index
  %size = dist.size
  %last = arith.subi %size, %one : index
  dist.broadcast %w root %last : !dist.tensor<3x5xf32>
  return
}

// CHECK-LABEL: @allgather
// CHECK: [[ROW:%[0-9]+]] = dist.get %arg0 [0] from [[MEMBER:%arg[0-9]+]]
// CHECK-NEXT: dist.put [[ROW]], %arg1 {{\[}}[[MEMBER]], 0] :
func.func @allgather(%s: !dist.tensor<5xi32>, %t: !dist.tensor<4x5xi32>) {
  dist.allgather %s into %t : !dist.tensor<5xi32>, !dist.tensor<4x5xi32>
  return
}

// CHECK-LABEL: @reduce_scatter
// CHECK: [[RANK:%[0-9]+]] = dist.rank
// CHECK: dist.get %arg0 {{\[}}[[RANK]], 0] from
// CHECK: [[SUM:%[0-9]+]] = scf.for
// CHECK: dist.get %arg0 {{\[}}[[RANK]], 0] from
// CHECK-NEXT: arith.addf %{{.*}} : tensor<5xf32>
// CHECK: dist.put [[SUM]], %arg1 [0] :
func.func @reduce_scatter(%s: !dist.tensor<4x5xf32>, %t: !dist.tensor<5xf32>) {
  dist.reduce_scatter addf %s into %t : !dist.tensor<4x5xf32>, !dist.tensor<5xf32>
  return
}

// CHECK-LABEL: @allreduce_stays
// CHECK-NEXT: dist.allreduce
func.func @allreduce_stays(%w: !dist.tensor<4xf32>) {
  dist.allreduce addf %w : !dist.tensor<4xf32>
  return
}

// CHECK-LABEL: @host_level_stays
// CHECK-NEXT: dist.barrier
func.func @host_level_stays(%w: !dist.tensor<4xf32>) attributes {dist.kind = "host"} {
  dist.barrier
  return
}
