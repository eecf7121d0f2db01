// RUN: tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles,lower-tile-dots{lanes=8 rows=4}' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done
// RUN: for shape in 'lanes=32 rows=8' 'lanes=8 rows=8' 'lanes=1 rows=1'; do for entry in ragged batch carried; do tilecheck diff %s --entry $entry --passes "store-carried-tiles,fuse-tiles,lower-tile-dots{$shape},vectorize-tiles" --on cpu || exit 1; done; done
// RUN: not tilecheck opt %s --passes 'store-carried-tiles,fuse-tiles,lower-tile-dots{rows=33}' 2>&1 | FileCheck %s --check-prefix BAD
// BAD: the option 'rows' must be at most 32

// Three panels of 7 rows of 8 lanes. Four rows at a time, then the edges: 2 columns, 1 column, and 1 row.
// CHECK-LABEL: @ragged
// CHECK: %[[PACKED:.*]] = memref.alloca() : memref<168xf32>
// CHECK: tile.store {{.*}}, %[[PACKED]]{{.*}} : vector<8xf32>
// CHECK: tile.store {{.*}}, %[[PACKED]]{{.*}} : vector<2xf32>
// CHECK: scf.for {{.*}} -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>) {
// CHECK: tile.load %[[PACKED]]
// CHECK-COUNT-4: math.fma {{.*}} : vector<8xf32>
// CHECK-COUNT-4: math.fma {{.*}} : vector<2xf32>
// CHECK: math.fma {{.*}} : vector<8xf32>
// CHECK: math.fma {{.*}} : vector<2xf32>
// CHECK-NOT: tile.dot
func.func @ragged(%a: vector<9x7xf32>, %b: vector<7x19xf32>, %c: vector<9x19xf32>) -> vector<9x19xf32> {
  %d = tile.dot %a, %b, %c : vector<9x7xf32>, vector<7x19xf32> -> vector<9x19xf32>
  return %d : vector<9x19xf32>
}

// CHECK-LABEL: @batch
// CHECK: arith.muli {{.*}} : vector<4xi32>
func.func @batch(%a: vector<2x9x4xi32>, %b: vector<2x4x5xi32>, %c: vector<2x9x5xi32>) -> vector<2x9x5xi32> {
  %d = tile.dot %a, %b, %c : vector<2x9x4xi32>, vector<2x4x5xi32> -> vector<2x9x5xi32>
  return %d : vector<2x9x5xi32>
}

// A dot that a loop carries sums where it is carried.
// CHECK-LABEL: @carried
// CHECK: %[[SUMS:.*]] = memref.alloca() : memref<10x12xf64>
// CHECK: scf.for
// CHECK: tile.load %[[SUMS]]{{.*}} -> vector<4xf64>
// CHECK: math.fma
// CHECK: tile.store {{.*}}, %[[SUMS]]{{.*}} : vector<4xf64>
func.func @carried(%a: vector<10x3xf64>, %b: vector<3x12xf64>, %c: vector<10x12xf64>) -> vector<10x12xf64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%sums = %c) -> vector<10x12xf64> {
    %d = tile.dot %a, %b, %sums : vector<10x3xf64>, vector<3x12xf64> -> vector<10x12xf64>
    scf.yield %d : vector<10x12xf64>
  }
  return %total : vector<10x12xf64>
}

// Here each factor is what the dot overwrites.
func.func @powers(%x: vector<5x5xi32>, %y: vector<20x20xi32>, %z: vector<20x20xi32>) -> (vector<5x5xi32>, vector<20x20xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %x, %q = %y) -> (vector<5x5xi32>, vector<20x20xi32>) {
    %p2 = tile.dot %x, %p, %x : vector<5x5xi32>, vector<5x5xi32> -> vector<5x5xi32>
    %q2 = tile.dot %q, %z, %z : vector<20x20xi32>, vector<20x20xi32> -> vector<20x20xi32>
    scf.yield %p2, %q2 : vector<5x5xi32>, vector<20x20xi32>
  }
  return %r#0, %r#1 : vector<5x5xi32>, vector<20x20xi32>
}
