// RUN: tilecheck opt %s --passes 'lower-remote-tiles' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done

// CHECK-LABEL: @filled
// CHECK: scf.for
// CHECK: [[ROW:%[0-9]+]] = dist.remote_load {{.*}} strides [2] valid {{.*}} -> vector<4xf32>
// CHECK-NEXT: tile.store [[ROW]]
// CHECK: tile.load {{.*}} valid [2, 3] fill
func.func @filled(%w: !dist.tensor<4x8xf32>) -> tensor<4x4xf32> {
  %zero = arith.constant 0 : index
  %fill = arith.constant 7.0 : f32
  %t = dist.remote_load %w[%zero] strides [8, 2] valid [2, 3] from %zero fill %fill : !dist.tensor<4x8xf32> -> tensor<4x4xf32>
  return %t : tensor<4x4xf32>
}

// CHECK-LABEL: @staged
// CHECK: tile.store %arg1
// CHECK: dist.remote_load {{.*}} -> vector<8xf32>
func.func @staged(%w: !dist.tensor<4x8xf32>, %staging: tensor<8xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0 : index
  %t = dist.tile_get %w[%zero] strides [1] valid [5] from %zero into %staging : !dist.tensor<4x8xf32> -> tensor<8xf32>
  return %t : tensor<8xf32>
}

// CHECK-LABEL: @long
// CHECK: scf.for
// CHECK: dist.tile_put {{.*}} valid {{.*}} : vector<256xi32>
func.func @long(%w: !dist.tensor<300xi32>) {
  %zero = arith.constant 0 : index
  %t = tile.iota 0 : tensor<300xi32>
  dist.tile_put %t, %w[%zero] strides [1] : tensor<300xi32>, !dist.tensor<300xi32>
  return
}

// In a program of tiles, the tensors of a collective are tiles too.
// CHECK-LABEL: @among_tiles
func.func @among_tiles(%s: !dist.tensor<4x3xf32>, %t: !dist.tensor<3xf32>) {
  dist.reduce_scatter addf %s into %t : !dist.tensor<4x3xf32>, !dist.tensor<3xf32>
  return
}
