// RUN: tilecheck opt %s --passes 'block-softmax{bytes=64}' | FileCheck %s
// RUN: tilecheck opt %s --passes block-softmax | not grep scf.forall
// RUN: for entry in rows long_rows; do tilecheck diff %s --entry $entry --passes 'block-softmax{bytes=64}' --exact && tilecheck diff %s --entry $entry --passes 'block-softmax{bytes=64},default' --on cpu || exit 1; done

// Three rows would fit, but do not divide 28.
// CHECK-LABEL: @rows
// CHECK: scf.forall {{.*}} step (2)
// CHECK: linalg.softmax {{.*}} -> tensor<2x5xf32>
func.func @rows(%x: tensor<28x5xf32>) -> tensor<28x5xf32> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<28x5xf32>) outs(%x : tensor<28x5xf32>) -> tensor<28x5xf32>
  return %y : tensor<28x5xf32>
}

// CHECK-LABEL: @long_rows
// CHECK: linalg.softmax {{.*}} -> tensor<1x7x3xf32>
func.func @long_rows(%x: tensor<9x7x3xf32>) -> tensor<9x7x3xf32> {
  %empty = tensor.empty() : tensor<9x7x3xf32>
  %y = linalg.softmax dimension(1) ins(%x : tensor<9x7x3xf32>) outs(%empty : tensor<9x7x3xf32>) -> tensor<9x7x3xf32>
  return %y : tensor<9x7x3xf32>
}

// CHECK-LABEL: @columns
// CHECK-NOT: scf.forall
func.func @columns(%x: tensor<28x5xf32>) -> tensor<28x5xf32> {
  %y = linalg.softmax dimension(0) ins(%x : tensor<28x5xf32>) outs(%x : tensor<28x5xf32>) -> tensor<28x5xf32>
  return %y : tensor<28x5xf32>
}
