// RUN: tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles,lower-tile-dots{lanes=8}' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// Four rows at a time, then the edges: 3 columns and 1 row.
// CHECK-LABEL: @ragged
// CHECK: scf.for {{.*}} -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
// CHECK-COUNT-4: math.fma {{.*}} : vector<8xf32>
// CHECK-COUNT-4: math.fma {{.*}} : vector<3xf32>
// CHECK: math.fma {{.*}} : vector<8xf32>
// CHECK: math.fma {{.*}} : vector<3xf32>
// CHECK-NOT: tile.dot
func.func @ragged(%a: vector<9x7xf32>, %b: vector<7x19xf32>, %c: vector<9x19xf32>) -> vector<9x19xf32> {
  %d = tile.dot %a, %b, %c : vector<9x7xf32>, vector<7x19xf32> -> vector<9x19xf32>
  return %d : vector<9x19xf32>
}

// CHECK-LABEL: @batch
// CHECK: arith.muli {{.*}} : vector<5xi32>
func.func @batch(%a: vector<2x3x4xi32>, %b: vector<2x4x5xi32>, %c: vector<2x3x5xi32>) -> vector<2x3x5xi32> {
  %d = tile.dot %a, %b, %c : vector<2x3x4xi32>, vector<2x4x5xi32> -> vector<2x3x5xi32>
  return %d : vector<2x3x5xi32>
}
