// How lower-tile-dots packs the second factor.
// RUN: tilecheck opt %s --passes 'store-carried-tiles,fuse-tiles,lower-tile-dots{lanes=8 rows=4}' | FileCheck %s
// RUN: for shape in 'lanes=32 rows=8' 'lanes=16 rows=6' 'lanes=8 rows=4' 'lanes=2 rows=1'; do for entry in by_columns ragged_panel; do tilecheck diff %s --entry $entry --passes "store-carried-tiles,fuse-tiles,lower-tile-dots{$shape},vectorize-tiles" --on cpu || exit 1; done; done

// CHECK-LABEL: @by_columns
// CHECK-COUNT-4: tile.load %arg1{{.*}} strides [1] {{.*}}-> vector<4xi32>
// CHECK-COUNT-8: vector.shuffle
// CHECK-COUNT-4: tile.store
func.func @by_columns(%a: memref<9x32xi32>, %b: memref<45x32xi32>, %c: memref<9x48xi32>) {
  %zero = arith.constant 0 : i32
  %x = tile.load %a strides [32, 1] : memref<9x32xi32> -> tensor<9x32xi32>
  %y = tile.load %b strides [1, 32] valid [30, 45] fill %zero : memref<45x32xi32> -> tensor<32x48xi32>
  %z = tile.load %c strides [48, 1] : memref<9x48xi32> -> tensor<9x48xi32>
  %d = tile.dot %x, %y, %z : tensor<9x32xi32>, tensor<32x48xi32> -> tensor<9x48xi32>
  tile.store %d, %c strides [48, 1] : tensor<9x48xi32>, memref<9x48xi32>
  return
}

// CHECK-LABEL: @ragged_panel
// CHECK-NOT: vector<7xi32>
// CHECK: vector<2xi32>
// CHECK-NOT: vector<7xi32>
func.func @ragged_panel(%a: memref<9x5xi32>, %b: memref<5x55xi32>, %c: memref<9x55xi32>) {
  %x = tile.load %a strides [5, 1] : memref<9x5xi32> -> tensor<9x5xi32>
  %y = tile.load %b strides [55, 1] : memref<5x55xi32> -> tensor<5x55xi32>
  %z = tile.load %c strides [55, 1] : memref<9x55xi32> -> tensor<9x55xi32>
  %d = tile.dot %x, %y, %z : tensor<9x5xi32>, tensor<5x55xi32> -> tensor<9x55xi32>
  tile.store %d, %c strides [55, 1] : tensor<9x55xi32>, memref<9x55xi32>
  return
}
