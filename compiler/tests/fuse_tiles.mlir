// RUN: tilecheck opt %s --passes 'store-carried-tiles,lower-tile-shuffles,fuse-tiles' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// A costly tile with two users is kept, and a cheap one is computed again.
// CHECK-LABEL: @shared
// CHECK: %[[E:.*]] = math.exp
// CHECK-NEXT: tile.store %[[E]], %[[SCRATCH:[0-9]+]]
// CHECK-NEXT: %[[KEPT:.*]] = tile.load %[[SCRATCH]]
// CHECK-NEXT: %[[TWICE:.*]] = arith.addf %[[KEPT]], %[[KEPT]]
// CHECK-NEXT: arith.mulf %[[TWICE]], %[[TWICE]]
func.func @shared(%m: memref<40xf32>) {
  %x = tile.load %m strides [1] : memref<40xf32> -> tensor<40xf32>
  %e = math.exp %x : tensor<40xf32>
  %twice = arith.addf %e, %e : tensor<40xf32>
  %square = arith.mulf %twice, %twice : tensor<40xf32>
  tile.store %square, %m strides [1] : tensor<40xf32>, memref<40xf32>
  return
}

// A read does not move into a write that could change what it reads.
// CHECK-LABEL: @shift
// CHECK: %[[X:.*]] = tile.load %[[M:arg[0-9]+]]
// CHECK-NEXT: tile.store %[[X]], %[[SCRATCH:[0-9]+]]
// CHECK-NEXT: %[[KEPT:.*]] = tile.load %[[SCRATCH]]
// CHECK-NEXT: tile.store %[[KEPT]], %[[M]]
func.func @shift(%m: memref<41xf32>) {
  %c1 = arith.constant 1 : index
  %x = tile.load %m strides [1] : memref<41xf32> -> tensor<40xf32>
  tile.store %x, %m[%c1] strides [1] : tensor<40xf32>, memref<41xf32>
  return
}

// The arguments of a launch are distinct buffers.
// CHECK-LABEL: @copy
// CHECK-NEXT: %[[X:.*]] = tile.load
// CHECK-NEXT: tile.store %[[X]], %arg
func.func @copy(%from: memref<40xf32>, %to: memref<40xf32>) {
  %x = tile.load %from strides [1] : memref<40xf32> -> tensor<40xf32>
  tile.store %x, %to strides [1] : tensor<40xf32>, memref<40xf32>
  return
}

// Those of a call need not be.
// CHECK-LABEL: @reverse(
// CHECK-NEXT: tile.scratch
func.func private @reverse(%from: memref<40xf32>, %to: memref<40xf32>) {
  %c39 = arith.constant 39 : index
  %x = tile.load %from[%c39] strides [-1] : memref<40xf32> -> tensor<40xf32>
  tile.store %x, %to strides [1] : tensor<40xf32>, memref<40xf32>
  return
}

func.func @reverse_in_place(%m: memref<40xf32>) {
  call @reverse(%m, %m) : (memref<40xf32>, memref<40xf32>) -> ()
  return
}

// They are if no call passes for one what any passes for the other.
// CHECK-LABEL: @move(
// CHECK-NEXT: %[[X:.*]] = tile.load
// CHECK-NEXT: tile.store %[[X]], %arg
func.func private @move(%from: memref<40xf32>, %to: memref<40xf32>) {
  %x = tile.load %from strides [1] : memref<40xf32> -> tensor<40xf32>
  tile.store %x, %to strides [1] : tensor<40xf32>, memref<40xf32>
  return
}

func.func @move_twice(%a: memref<40xf32>, %b: memref<40xf32>, %c: memref<40xf32>) {
  call @move(%a, %b) : (memref<40xf32>, memref<40xf32>) -> ()
  call @move(%a, %c) : (memref<40xf32>, memref<40xf32>) -> ()
  return
}

// Each lane is written where it was read.
// CHECK-LABEL: @negate
// CHECK-NEXT: tile.load
// CHECK-NEXT: arith.negf
// CHECK-NEXT: tile.store
func.func @negate(%m: memref<3x40xf32>) {
  %x = tile.load %m strides [40, 1] : memref<3x40xf32> -> tensor<3x40xf32>
  %y = arith.negf %x : tensor<3x40xf32>
  tile.store %y, %m strides [40, 1] : tensor<3x40xf32>, memref<3x40xf32>
  return
}

// So it is here, but the rows overlap.
// CHECK-LABEL: @negate_overlapping
// CHECK-NEXT: tile.scratch
func.func @negate_overlapping(%m: memref<3x40xf32>) {
  %x = tile.load %m strides [39, 1] : memref<3x40xf32> -> tensor<3x40xf32>
  %y = arith.negf %x : tensor<3x40xf32>
  tile.store %y, %m strides [39, 1] : tensor<3x40xf32>, memref<3x40xf32>
  return
}
