// RUN: tilecheck opt %s --passes lower-vector,store-entry-tiles,launch-kernels --remarks 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t
// RUN: for entry in scalars rows allocates vectors; do tilecheck diff %s --entry $entry --passes cuda || exit; done
// RUN: tilecheck diff %s --entry calls --passes cuda --exact

// Iterations with no tiles become threads: 3 x 100 of them need three blocks.
// CHECK: func.func private @scalars_block_0({{.*}} {tile.threads = 128
// CHECK: gpu.thread_id
// CHECK-LABEL: func.func @scalars
// CHECK: tile.launch @scalars_block_0 grid [3, 1, 1]
func.func @scalars(%m: memref<3x100xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c100 = arith.constant 100 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c100) step (%c1, %c1) {
    %x = memref.load %m[%i, %j] : memref<3x100xi32>
    %y = arith.muli %x, %x : i32
    memref.store %y, %m[%i, %j] : memref<3x100xi32>
  }
  return
}

// CHECK: func.func private @rows_block_0({{.*}} {tile.block_size = 32
// CHECK-LABEL: func.func @rows
// CHECK: tile.launch @rows_block_0 grid [%{{.*}}, 1, 1]
func.func @rows(%m: memref<?x40xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?x40xf32>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = vector.load %m[%i, %c0] : memref<?x40xf32>, vector<40xf32>
    %y = arith.negf %x : vector<40xf32>
    vector.store %y, %m[%i, %c0] : memref<?x40xf32>, vector<40xf32>
  }
  return
}

// REMARK: remark: runs in order, because of 'memref.alloc'
// CHECK-LABEL: func.func @allocates
// CHECK: scf.for
func.func @allocates(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %cell = memref.alloc() : memref<i32>
    %x = arith.index_cast %i : index to i32
    memref.store %x, %cell[] : memref<i32>
    %y = memref.load %cell[] : memref<i32>
    memref.store %y, %m[%i] : memref<8xi32>
    memref.dealloc %cell : memref<i32>
  }
  return
}

// Tile code outside any loop is one block, which hands its results back through memory. The host never
// holds the tile, which is too large for one thread.
// CHECK-LABEL: func.func @vectors(%{{.*}}: memref<5000xi32>) -> (i32, memref<5000xi32>)
// CHECK: tile.launch @vectors_block_0 grid [1, 1, 1]
func.func @vectors(%v: vector<5000xi32>) -> (i32, vector<5000xi32>) {
  %sum = vector.reduction <add>, %v : vector<5000xi32> into i32
  %twice = arith.addi %v, %v : vector<5000xi32>
  return %sum, %twice : i32, vector<5000xi32>
}

// A block calls its own copy of a function, and the original goes.
// CHECK: func.func private @total_0({{.*}} tile.block_size = 128
// CHECK-NOT: @total(
// CHECK-LABEL: func.func @calls({{.*}} {tile.block_size = 128
// CHECK-COUNT-2: func.call @total_0
func.func private @total(%x: tensor<1024xi32>) -> tensor<1024xi32> attributes {noinline} {
  %sum = tile.reduce %x axis 0 : (tensor<1024xi32>) -> i32 {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    tile.yield %c : i32
  }
  %all = tile.broadcast %sum : i32 -> tensor<1024xi32>
  %y = arith.xori %all, %x : tensor<1024xi32>
  return %y : tensor<1024xi32>
}

func.func @calls(%p: !tt.ptr<i32>) {
  %x = tile.load %p strides [1] : !tt.ptr<i32> -> tensor<1024xi32>
  %y = func.call @total(%x) : (tensor<1024xi32>) -> tensor<1024xi32>
  %z = func.call @total(%y) : (tensor<1024xi32>) -> tensor<1024xi32>
  tile.store %z, %p strides [1] : tensor<1024xi32>, !tt.ptr<i32>
  return
}
