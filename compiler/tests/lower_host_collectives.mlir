// RUN: tilecheck opt %s --passes 'materialize-domain-scopes,lower-host-collectives' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done
// RUN: tilecheck opt %s --passes materialize-domain-scopes | FileCheck %s --check-prefix=SCOPES
// RUN: not tilecheck opt %s --passes lower-host-collectives 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: run 'materialize-domain-scopes' before it

// SCOPES: [[EVEN:%[0-9]+]] = dist.domain
// SCOPES-NEXT: dist.domain_scope [[EVEN]] {
// SCOPES-NEXT: dist.allreduce addf %arg0 :
// SCOPES: dist.domain_scope [[EVEN]] {
// SCOPES-NEXT: dist.reduce_scatter maximumf %arg1 into %arg0 :
// SCOPES: }
// SCOPES-NEXT: dist.allgather

// CHECK: dist.domain_scope
// CHECK-NEXT: dist.rank
// CHECK: dist.remote_load
// CHECK: dist.domain_scope
// CHECK: dist.tile_get {{.*}} #tile.space<vector, 16384>
// CHECK: arith.maximumf
// CHECK: dist.tile_put
// CHECK-NOT: {{dist.(get|put|allgather) }}
func.func @main(%w: !dist.tensor<3x5xf32>, %all: !dist.tensor<4x3x5xf32>) attributes {dist.kind = "host"} {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %size = dist.size
  %half = arith.ceildivui %size, %two : index
  %even = dist.domain first %zero step %two count %half
  dist.allreduce addf %w in %even : !dist.tensor<3x5xf32>
  dist.reduce_scatter maximumf %all into %w in %even : !dist.tensor<4x3x5xf32>, !dist.tensor<3x5xf32>
  dist.allgather %w into %all : !dist.tensor<3x5xf32>, !dist.tensor<4x3x5xf32>
  return
}
