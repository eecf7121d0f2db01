// RUN: tilecheck opt %s --passes 'generalize-linalg' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @widening_matmul
// CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel", "reduction"]
// CHECK-COUNT-2: arith.extsi
// CHECK: arith.muli
// CHECK: arith.addi
func.func @widening_matmul(%a: tensor<3x5xi8>, %b: tensor<5x4xi8>, %c: tensor<3x4xi32>) -> tensor<3x4xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<3x5xi8>, tensor<5x4xi8>) outs(%c : tensor<3x4xi32>) -> tensor<3x4xi32>
  return %r : tensor<3x4xi32>
}

// CHECK-LABEL: @strided_convolution
// CHECK: linalg.generic {{.*}}d1 * 2 + d3
func.func @strided_convolution(%x: tensor<1x9x2xf32>, %w: tensor<3x2x3xf32>, %y: tensor<1x4x3xf32>) -> tensor<1x4x3xf32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%x, %w : tensor<1x9x2xf32>, tensor<3x2x3xf32>) outs(%y : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  return %r : tensor<1x4x3xf32>
}

// CHECK-LABEL: @on_memrefs
// CHECK: linalg.generic {{.*}} outs(%{{.*}} : memref<3x2xi32>)
func.func @on_memrefs(%x: memref<2x3xi32>, %y: memref<3x2xi32>) {
  linalg.transpose ins(%x : memref<2x3xi32>) outs(%y : memref<3x2xi32>) permutation = [1, 0]
  return
}
