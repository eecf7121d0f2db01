// RUN: tilecheck opt %s --passes 'generalize-linalg,tile-linalg' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done
// RUN: tilecheck opt %s --passes 'generalize-linalg,tile-linalg{capacity=512}' | FileCheck %s --check-prefix SMALL
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --passes 'generalize-linalg,tile-linalg{capacity=200}' || exit 1; done
// RUN: tilecheck opt %s --passes generalize-linalg,tile-linalg --remarks 2>&1 | FileCheck %s --check-prefix REMARK
// RUN: not tilecheck opt %s --passes 'generalize-linalg,tile-linalg{capacity=0}' 2>&1 | FileCheck %s --check-prefix BAD
// BAD: capacity is a number of bytes, and must be positive

#same = affine_map<(i, j) -> (i, j)>
#rows = affine_map<(i, j) -> (i)>
#line = affine_map<(i) -> (i)>

// CHECK-LABEL: @ragged_edges
// CHECK: scf.parallel
// CHECK: %[[LEFT:.*]] = arith.subi
// CHECK: tile.load %arg0{{.*}} strides [1, 3] valid [3, %[[LEFT]]] {{.*}} -> tensor<3x128xi32, #tile.space<local, 131072>>
// CHECK: tile.store {{.*}} strides [130, 1] valid [3, %[[LEFT]]]
// SMALL-LABEL: @ragged_edges
// SMALL: tensor<3x8xi32, #tile.space<local, 512>>
func.func @ragged_edges(%x: memref<130x3xi32>, %y: memref<3x130xi32>) {
  linalg.transpose ins(%x : memref<130x3xi32>) outs(%y : memref<3x130xi32>) permutation = [1, 0]
  return
}

// CHECK-LABEL: @matmul
// CHECK: scf.for {{.*}} iter_args
// CHECK-COUNT-2: arith.select
// CHECK: tile.dot {{.*}} tensor<5x64xf32, {{.*}} tensor<64x7xf32,
func.func @matmul(%a: memref<5x67xf32>, %b: memref<67x7xf32>, %c: memref<5x7xf32>) {
  linalg.matmul ins(%a, %b : memref<5x67xf32>, memref<67x7xf32>) outs(%c : memref<5x7xf32>)
  return
}

// CHECK-LABEL: @convolution
// CHECK: tile.dot {{.*}} tensor<3x4xi32, {{.*}} tensor<4x5xi32,
func.func @convolution(%x: memref<1x7x4xi8>, %w: memref<3x4x5xi8>, %y: memref<1x3x5xi32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%x, %w : memref<1x7x4xi8>, memref<3x4x5xi8>) outs(%y : memref<1x3x5xi32>)
  return
}

// CHECK-LABEL: @row_maxima
// CHECK: arith.constant -2147483648
// CHECK: tile.reduce {{.*}} axis 1
func.func @row_maxima(%x: memref<3x131xi32>, %y: memref<3xi32>) {
  linalg.reduce { arith.maxsi } ins(%x : memref<3x131xi32>) outs(%y : memref<3xi32>) dimensions = [1]
  return
}

// CHECK-LABEL: @total
// CHECK: tile.reduce {{.*}} -> f32
func.func @total(%x: memref<?x?xf32>, %y: memref<f32>) {
  linalg.reduce { arith.addf } ins(%x : memref<?x?xf32>) outs(%y : memref<f32>) dimensions = [0, 1]
  return
}

// CHECK-LABEL: @a_fold_keeps_its_order
// CHECK: scf.for {{.*}} iter_args
// CHECK-NOT: tile.reduce
// CHECK: arith.subi {{.*}} tensor<3xi32,
func.func @a_fold_keeps_its_order(%x: memref<3x5xi32>, %y: memref<3xi32>) {
  linalg.generic {indexing_maps = [#same, #rows], iterator_types = ["parallel", "reduction"]}
      ins(%x : memref<3x5xi32>) outs(%y : memref<3xi32>) {
  ^bb0(%next: i32, %old: i32):
    %new = arith.subi %next, %old : i32
    linalg.yield %new : i32
  }
  return
}

// CHECK-LABEL: @lanes_beyond_the_edge_divide_by_one
// CHECK: %[[DIVISOR:.*]] = arith.select
// CHECK: arith.divui %{{.*}}, %[[DIVISOR]]
func.func @lanes_beyond_the_edge_divide_by_one(%x: memref<?xi32>) {
  %one = arith.constant 1 : i32
  linalg.generic {indexing_maps = [#line], iterator_types = ["parallel"]} outs(%x : memref<?xi32>) {
  ^bb0(%old: i32):
    %divisor = arith.maxui %old, %one : i32
    %new = arith.divui %old, %divisor : i32
    linalg.yield %new : i32
  }
  return
}

// CHECK-LABEL: @uneven_maps_and_loads_gather
// CHECK-COUNT-2: tile.gather
func.func @uneven_maps_and_loads_gather(%x: memref<3xindex>, %table: memref<4x9xi32>, %y: memref<9xi32>) {
  %c3 = arith.constant 3 : index
  linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, #line], iterator_types = ["parallel"]}
      ins(%x : memref<3xindex>) outs(%y : memref<9xi32>) {
  ^bb0(%key: index, %old: i32):
    %row = arith.andi %key, %c3 : index
    %column = linalg.index 0 : index
    %found = memref.load %table[%row, %column] : memref<4x9xi32>
    linalg.yield %found : i32
  }
  return
}

// CHECK-LABEL: @overlapping_views
// CHECK: linalg.generic
// REMARK: not tiled: it may read what it writes
func.func @overlapping_views(%x: memref<6xi32>) {
  %head = memref.subview %x[0] [5] [1] : memref<6xi32> to memref<5xi32, strided<[1]>>
  %tail = memref.subview %x[1] [5] [1] : memref<6xi32> to memref<5xi32, strided<[1], offset: 1>>
  linalg.copy ins(%head : memref<5xi32, strided<[1]>>) outs(%tail : memref<5xi32, strided<[1], offset: 1>>)
  return
}

// CHECK-LABEL: @an_output_that_overlaps_itself
// CHECK: linalg.generic
func.func @an_output_that_overlaps_itself(%y: memref<5xi32>) {
  %diagonals = memref.reinterpret_cast %y to offset: [0], sizes: [3, 3], strides: [1, 1]
      : memref<5xi32> to memref<3x3xi32, strided<[1, 1]>>
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel", "parallel"]}
      outs(%diagonals : memref<3x3xi32, strided<[1, 1]>>) {
  ^bb0(%old: i32):
    %new = arith.addi %old, %old : i32
    linalg.yield %new : i32
  }
  return
}
