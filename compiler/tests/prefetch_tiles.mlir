// RUN: tilecheck opt %s --passes 'store-carried-tiles,fuse-tiles,prefetch-tiles' | FileCheck %s
// RUN: tilecheck opt %s --passes 'store-carried-tiles,fuse-tiles,prefetch-tiles,lower-tile-dots{lanes=8 rows=4},vectorize-tiles{lanes=16}' | FileCheck %s --check-prefix SPREAD
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --grid 1 --on cpu || exit 1; done

// The next step's rows of %a are fetched during the dot; %b is the same in every step.
// CHECK-LABEL: @steps
// CHECK: scf.for %[[K:.*]] = %{{.*}} to %{{.*}} step %[[STEP:.*]] {
// CHECK: %[[NEXT:.*]] = arith.addi %[[K]], %[[STEP]]
// CHECK: tile.prefetch %arg0[%[[NEXT]]] rows 16 stride %{{.*}} length 16
// CHECK-NEXT: tile.dot
// The 16 lines fall to 8 blocks.
// SPREAD-LABEL: @steps
// SPREAD-COUNT-2: tile.prefetch %arg0{{.*}} rows 1 stride %{{.*}} length 1 :
// SPREAD-NOT: tile.prefetch
// SPREAD: math.fma
func.func @steps(%a: memref<16x48xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c48 = arith.constant 48 : index
  %zero = arith.constant dense<0.0> : tensor<16x16xf32>
  %total = scf.for %k = %c0 to %c48 step %c16 iter_args(%sums = %zero) -> tensor<16x16xf32> {
    %x = tile.load %a[%k] strides [48, 1] : memref<16x48xf32> -> tensor<16x16xf32>
    %y = tile.load %b strides [16, 1] : memref<16x16xf32> -> tensor<16x16xf32>
    %d = tile.dot %x, %y, %sums : tensor<16x16xf32>, tensor<16x16xf32> -> tensor<16x16xf32>
    scf.yield %d : tensor<16x16xf32>
  }
  tile.store %total, %c strides [16, 1] : tensor<16x16xf32>, memref<16x16xf32>
  return
}

// The next program's input and this one's output.
// CHECK-LABEL: @rows
// CHECK: math.exp
// CHECK: tile.prefetch %arg0
// CHECK-NEXT: tile.prefetch %arg1
func.func @rows(%from: memref<256xf32>, %to: memref<256xf32>) {
  %c256 = arith.constant 256 : index
  %id = tile.program_id 0
  %row = arith.index_cast %id : i32 to index
  %at = arith.muli %row, %c256 : index
  %x = tile.load %from[%at] strides [1] : memref<256xf32> -> tensor<256xf32>
  %square = arith.mulf %x, %x : tensor<256xf32>
  %e = math.exp %square : tensor<256xf32>
  %y = arith.addf %e, %e : tensor<256xf32>
  tile.store %y, %to[%at] strides [1] : tensor<256xf32>, memref<256xf32>
  return
}

// The step after the last would divide by zero.
// CHECK-LABEL: @may_trap
// CHECK-NOT: tile.prefetch
func.func @may_trap(%from: memref<260xf32>, %to: memref<256xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %left = arith.subi %c2, %i : index
    %at = arith.divsi %c2, %left : index
    %x = tile.load %from[%at] strides [1] : memref<260xf32> -> tensor<256xf32>
    %square = arith.mulf %x, %x : tensor<256xf32>
    %e = math.exp %square : tensor<256xf32>
    %y = arith.addf %e, %e : tensor<256xf32>
    tile.store %y, %to strides [1] : tensor<256xf32>, memref<256xf32>
  }
  return
}
