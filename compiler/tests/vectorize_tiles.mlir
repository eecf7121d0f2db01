// RUN: tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles,vectorize-tiles{lanes=8}' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done
// RUN: not tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles,vectorize-tiles{lanes=3}' 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: the option 'lanes' must be a power of two

// The whole chain is in one loop. What is the same across a row stays a scalar, and the edge has 2 lanes and then 1.
// CHECK-LABEL: @chain
// CHECK: scf.for
// CHECK: scf.for
// CHECK: arith.sitofp %{{.*}} : i32 to f32
// CHECK: arith.mulf {{.*}} : vector<8xf32>
// CHECK: tile.store {{.*}} valid [%{{.*}}] : vector<8xf32>
// CHECK: arith.mulf {{.*}} : vector<2xf32>
// CHECK: arith.mulf {{.*}} : f32
// CHECK-NOT: tensor
func.func @chain(%m: memref<2x19xf32>, %n: index) {
  %rows = tile.iota 0 : tensor<2x19xi32>
  %columns = tile.iota 1 : tensor<2x19xi32>
  %y = arith.sitofp %rows : tensor<2x19xi32> to tensor<2x19xf32>
  %x = arith.sitofp %columns : tensor<2x19xi32> to tensor<2x19xf32>
  %product = arith.mulf %x, %y : tensor<2x19xf32>
  tile.store %product, %m strides [19, 1] valid [2, %n] : tensor<2x19xf32>, memref<2x19xf32>
  return
}
