// RUN: tilecheck opt %s --passes launch-kernels,assign-layouts | FileCheck %s
// RUN: tilecheck opt %s --passes cuda | FileCheck %s --check-prefix=THREAD
// RUN: tilecheck diff %s --entry columns --passes cuda --exact
// RUN: tilecheck diff %s --entry product --passes cuda
// RUN: sed 's/tensor<8x128xf32>/tensor<8x128xf32, #tile.layout<4, 4>>/g' %s | not tilecheck opt - 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD
// BAD: 'tile.load' needs a layout of 1 to 10 steps, each 0 or a different power of two within the tile

// Memory runs down the columns, so each thread takes four rows, and its neighbour the next four.
// CHECK-LABEL: @columns
// CHECK: tile.load {{.*}} tensor<8x128xf32, #tile.layout<512, 1, 2, 4, 8, 16, 32>>
// CHECK-NOT: tile.reshape
// CHECK: tile.store
// THREAD-LABEL: @columns
// THREAD-SAME: tile.threads = 128
// THREAD-NOT: tile.shared
// THREAD: tile.load {{.*}} {alignment = 16 : i64} : !tt.ptr<f32> -> vector<4xf32>
// THREAD: math.absf {{.*}} : vector<8xf32>
func.func @columns(%in: !tt.ptr<f32>, %out: !tt.ptr<f32>) {
  %x = tile.load %in strides [1, 8] : !tt.ptr<f32> -> tensor<8x128xf32>
  %y = math.absf %x : tensor<8x128xf32>
  tile.store %y, %out strides [1, 8] : tensor<8x128xf32>, !tt.ptr<f32>
  return
}

// The accumulator keeps the layout of mma.sync through the loop, and the bias is loaded where it is needed.
// The factor that does not change leaves the loop.
// CHECK-LABEL: @product
// CHECK: tile.reshape {{.*}} -> tensor<32x16xf16, #tile.layout<2, 4, 16, 32, 64, 256, 0>>
// CHECK: scf.for {{.*}} -> (tensor<32x32xf32, #tile.layout<2, 4, 32, 64, 128, 512, 8>>)
// CHECK: tile.reshape {{.*}} -> tensor<16x32xf16, #tile.layout<64, 128, 1, 2, 4, 0, 8>>
// CHECK: tile.load {{.*}} -> tensor<1x32xf32, #tile.layout<2, 4, 0, 0, 0, 0, 8>>
// CHECK-NOT: tile.reshape
// THREAD-LABEL: @product
// THREAD: tile.ldmatrix
// THREAD: scf.for {{.*}} -> (vector<8xf32>)
// THREAD: tile.ldmatrix {{.*}} transpose
// THREAD-COUNT-2: tile.mma
func.func @product(%a: !tt.ptr<f16>, %b: !tt.ptr<f16>, %bias: !tt.ptr<f32>, %out: !tt.ptr<f32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 512 : index
  %end = arith.constant 1536 : index
  %zero = arith.constant dense<0.0> : tensor<32x32xf32>
  %lhs = tile.load %a strides [16, 1] : !tt.ptr<f16> -> tensor<32x16xf16>
  %sum = scf.for %i = %c0 to %end step %step iter_args(%so_far = %zero) -> (tensor<32x32xf32>) {
    %rhs = tile.load %b[%i] strides [32, 1] : !tt.ptr<f16> -> tensor<16x32xf16>
    %next = tile.dot %lhs, %rhs, %so_far : tensor<32x16xf16>, tensor<16x32xf16> -> tensor<32x32xf32>
    scf.yield %next : tensor<32x32xf32>
  }
  %row = tile.load %bias strides [0, 1] : !tt.ptr<f32> -> tensor<1x32xf32>
  %rows = tile.broadcast %row : tensor<1x32xf32> -> tensor<32x32xf32>
  %y = arith.addf %sum, %rows : tensor<32x32xf32>
  tile.store %y, %out strides [32, 1] : tensor<32x32xf32>, !tt.ptr<f32>
  return
}
