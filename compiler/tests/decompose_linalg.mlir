// RUN: tilecheck opt %s --passes 'decompose-linalg' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @softmax
// CHECK: arith.maximumf
// CHECK: math.exp
// CHECK: arith.addf
// CHECK: arith.divf
// CHECK-NOT: linalg.softmax
func.func @softmax(%x: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<?x5xf32>) outs(%x : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}

// CHECK-LABEL: @softmax_in_place
// CHECK: memref.alloc() : memref<f32>
// CHECK: memref.dealloc
func.func @softmax_in_place(%x: memref<7xf32>) {
  linalg.softmax dimension(0) ins(%x : memref<7xf32>) outs(%x : memref<7xf32>)
  return
}

// CHECK-LABEL: @pack_with_padding
// CHECK: scf.if
// CHECK-NEXT: tensor.extract
func.func @pack_with_padding(%x: tensor<5x7xi32>, %padding: i32) -> tensor<3x3x3x2xi32> {
  %e = tensor.empty() : tensor<3x3x3x2xi32>
  %r = linalg.pack %x padding_value(%padding : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]
      into %e : tensor<5x7xi32> -> tensor<3x3x3x2xi32>
  return %r : tensor<3x3x3x2xi32>
}

// CHECK-LABEL: @pack_and_unpack
// CHECK-NOT: scf.if
// CHECK: arith.remui
// CHECK: arith.divui
func.func @pack_and_unpack(%x: tensor<2x6x3xi32>, %y: tensor<2x5x3xi32>) -> (tensor<2x3x2x3xi32>, tensor<2x5x3xi32>) {
  %e = tensor.empty() : tensor<2x3x2x3xi32>
  %p = linalg.pack %x outer_dims_perm = [1, 2, 0] inner_dims_pos = [1] inner_tiles = [3] into %e
      : tensor<2x6x3xi32> -> tensor<2x3x2x3xi32>
  %u = linalg.unpack %p outer_dims_perm = [1, 2, 0] inner_dims_pos = [1] inner_tiles = [3] into %y
      : tensor<2x3x2x3xi32> -> tensor<2x5x3xi32>
  return %p, %u : tensor<2x3x2x3xi32>, tensor<2x5x3xi32>
}
