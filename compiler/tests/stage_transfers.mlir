// RUN: tilecheck opt %s --passes 'bufferize,stage-transfers{capacity=64},canonicalize' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do for ranks in 1 3; do tilecheck diff %s --entry $entry --ranks $ranks --passes default --exact || exit 1; done; done
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --ranks 2 --passes 'bufferize,stage-transfers{capacity=64},default' --exact || exit 1; done
// RUN: not tilecheck opt %s --passes 'stage-transfers{capacity=7}' 2>&1 | FileCheck %s --check-prefix=SMALL
// SMALL: capacity is a number of bytes, and must be at least 8

// Whole rows join into one.
// CHECK-LABEL: @contiguous
// CHECK-NOT: scf.for
// CHECK: [[TILE:%[0-9]+]] = dist.tile_get {{.*}} -> tensor<1x12xf32, #tile.space<vector, 64>>
// CHECK-NEXT: tile.store [[TILE]]
// CHECK-NOT: bufferization
func.func @contiguous(%w: !dist.tensor<4x2x3xf32>) -> tensor<2x2x3xf32> {
  %first = arith.constant 0 : index
  %t = dist.get %w [1, 0, 0] from %first : !dist.tensor<4x2x3xf32> -> tensor<2x2x3xf32>
  return %t : tensor<2x2x3xf32>
}

// The two outer dimensions are 6 rows, of which 5 fit.
// CHECK-LABEL: @rows
// CHECK: scf.for
// CHECK: dist.tile_get {{.*}} strides [5, 1] valid {{.*}} -> tensor<5x3xf32, #tile.space<vector, 64>>
// CHECK-NEXT: tile.store {{.*}} strides [3, 1] valid
func.func @rows(%w: !dist.tensor<4x3x5xf32>) -> tensor<2x3x3xf32> {
  %first = arith.constant 0 : index
  %t = dist.get %w [1, 0, 2] from %first : !dist.tensor<4x3x5xf32> -> tensor<2x3x3xf32>
  return %t : tensor<2x3x3xf32>
}

// No two dimensions join, so the outermost is a loop.
// CHECK-LABEL: @planes
// CHECK: scf.for
// CHECK: [[TILE:%[0-9]+]] = tile.load {{.*}} strides [3, 1] :
// CHECK-NEXT: dist.tile_put [[TILE]], {{.*}} strides [5, 1] : tensor<2x3xf32,
func.func @planes(%w: !dist.tensor<4x3x5xf32>, %x: tensor<2x2x3xf32>) {
  dist.put %x, %w [1, 1, 2] : tensor<2x2x3xf32>, !dist.tensor<4x3x5xf32>
  return
}

// CHECK-LABEL: @column
// CHECK: dist.tile_put {{.*}} strides [5, 1] : tensor<3x1xf32,
func.func @column(%w: !dist.tensor<3x5xf32>, %x: tensor<3x1xf32>) {
  dist.put %x, %w [0, 4] : tensor<3x1xf32>, !dist.tensor<3x5xf32>
  return
}

// CHECK-LABEL: @long_row
// CHECK: scf.for
// CHECK: dist.tile_put {{.*}} valid {{.*}} : tensor<1x32xi16,
func.func @long_row(%w: !dist.tensor<2x80xi16>, %x: tensor<70xi16>) {
  dist.put %x, %w [1, 3] : tensor<70xi16>, !dist.tensor<2x80xi16>
  return
}
