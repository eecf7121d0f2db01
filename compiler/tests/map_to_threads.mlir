// RUN: tilecheck opt %s --passes cuda | FileCheck %s
// RUN: tilecheck diff %s --passes cuda --exact
// RUN: sed 's/128x/2097152x/g' %s | not tilecheck opt - --passes cuda 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: 'tile.load' gives each thread 8192 lanes, and the limit is 4096
// RUN: tilecheck opt %s --passes launch-kernels,assign-layouts > %t
// RUN: sed 's/block_size = 32/block_size = 48/' %t | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: needs tile.block_size to be 1, or a power of two from 32 to 1024
// RUN: sed 's/block_size = 32/block_size = 1/' %t | not tilecheck opt - --passes map-to-threads 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FEW
// FEW: 'tile.load' has a layout for more than the 1 threads of its function

// One warp sums the row with shuffles. Its first thread alone prints and stores the result.
// CHECK: tile.threads = 32
// CHECK-NOT: tile.shared
// CHECK: gpu.shuffle xor
// CHECK: scf.if %[[FIRST:.*]] {
// CHECK-NEXT: tile.print
// CHECK: scf.if %[[FIRST]] {
// CHECK-NEXT: tile.store
func.func @sum(%in: !tt.ptr<i64>, %out: !tt.ptr<i64>) {
  %x = tile.load %in strides [1] : !tt.ptr<i64> -> tensor<128xi64>
  %sum = tile.reduce %x axis 0 : (tensor<128xi64>) -> i64 {
  ^bb0(%a: i64, %b: i64):
    %c = arith.addi %a, %b : i64
    tile.yield %c : i64
  }
  tile.print "%d\0A" : %sum : i64
  tile.store %sum, %out : i64, !tt.ptr<i64>
  return
}
