// RUN: tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @transpose
// CHECK: %[[SCRATCH:.*]] = memref.alloca() {tile.scratch} : memref<3x5xf32>
// CHECK: tile.store %{{.*}}, %[[SCRATCH]] strides [5, 1]
// CHECK-NEXT: tile.load %[[SCRATCH]] strides [1, 5] : memref<3x5xf32> -> tensor<5x3xf32>
func.func @transpose(%x: vector<3x5xf32>) -> vector<5x3xf32> {
  %t = tile.transpose %x [1, 0] : vector<3x5xf32> -> vector<5x3xf32>
  return %t : vector<5x3xf32>
}

// CHECK-LABEL: @unit_dimensions
// CHECK-NOT: tile.scratch
// CHECK: tile.reshape
func.func @unit_dimensions(%x: vector<3x1x5xf32>) -> vector<1x3x5xf32> {
  %t = tile.reshape %x : vector<3x1x5xf32> -> vector<1x3x5xf32>
  return %t : vector<1x3x5xf32>
}

// CHECK: memref.global "private" constant @tile_constant_0 : memref<3xi32> = dense<[2, 0, 1]>
// CHECK-LABEL: @take
// CHECK: tile.gather %{{.*}} mask
func.func @take(%x: vector<3xf32>) -> vector<3xf32> {
  %indices = arith.constant dense<[2, 0, 1]> : vector<3xi32>
  %t = tile.take %x[%indices] axis 0 : vector<3xf32>, vector<3xi32> -> vector<3xf32>
  return %t : vector<3xf32>
}

// An unspecified index spoils its own lane alone.
// CHECK-LABEL: @unspecified_index
// CHECK: tile.gather %{{.*}} mask %{{.*}} speculative
func.func @unspecified_index(%x: vector<4xf32>, %m: memref<2xi32>) -> vector<2xf32> {
  %loaded = tile.load %m strides [1] valid [2] : memref<2xi32> -> vector<4xi32>
  %three = arith.constant dense<3> : vector<4xi32>
  %indices = arith.andi %loaded, %three : vector<4xi32>
  %t = tile.take %x[%indices] axis 0 : vector<4xf32>, vector<4xi32> -> vector<4xf32>
  %part = tile.slice %t [0] : vector<4xf32> -> vector<2xf32>
  return %part : vector<2xf32>
}
