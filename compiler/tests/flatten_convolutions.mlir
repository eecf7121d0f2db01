// RUN: tilecheck opt %s --passes 'generalize-linalg,flatten-convolutions{least-products=1}' | FileCheck %s
// RUN: tilecheck opt %s --passes 'generalize-linalg,flatten-convolutions' | not grep collapse_shape
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --passes 'generalize-linalg,flatten-convolutions{least-products=1}' --exact || exit 1; done
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --passes 'generalize-linalg,flatten-convolutions{least-products=1}' --on cpu || exit 1; done

// CHECK-LABEL: @channels_first
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<2x3x9x8xf32>) outs({{.*}} : tensor<2x3x3x2x4x3xf32>)
// CHECK: linalg.generic {{.*}} : tensor<2x18x12xf32>, tensor<8x18xf32>) outs({{.*}} : tensor<2x8x12xf32>)
// CHECK: tensor.expand_shape
func.func @channels_first(%image: tensor<2x3x9x8xf32>, %filter: tensor<8x3x3x2xf32>, %start: tensor<2x8x4x3xf32>) -> tensor<2x8x4x3xf32> {
  %r = linalg.conv_2d_nchw_fchw {strides = dense<2> : vector<2xi64>, dilations = dense<[1, 2]> : vector<2xi64>}
      ins(%image, %filter : tensor<2x3x9x8xf32>, tensor<8x3x3x2xf32>) outs(%start : tensor<2x8x4x3xf32>) -> tensor<2x8x4x3xf32>
  return %r : tensor<2x8x4x3xf32>
}

// CHECK-LABEL: @channels_last
// CHECK: linalg.generic {{.*}} : tensor<24x12xi8>, tensor<12x9xi8>) outs({{.*}} : tensor<24x9xi32>)
func.func @channels_last(%image: tensor<2x5x4x3xi8>, %filter: tensor<2x2x3x9xi8>, %start: tensor<2x4x3x9xi32>) -> tensor<2x4x3x9xi32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<2x5x4x3xi8>, tensor<2x2x3x9xi8>) outs(%start : tensor<2x4x3x9xi32>) -> tensor<2x4x3x9xi32>
  return %r : tensor<2x4x3x9xi32>
}

// CHECK-LABEL: @groups
// CHECK: linalg.generic {{.*}} : tensor<1x2x12x9xf32>, tensor<2x8x12xf32>) outs({{.*}} : tensor<1x2x8x9xf32>)
func.func @groups(%image: tensor<1x2x3x4x4xf32>, %filter: tensor<2x8x3x2x2xf32>, %start: tensor<1x2x8x3x3xf32>) -> tensor<1x2x8x3x3xf32> {
  %r = linalg.conv_2d_ngchw_gfchw ins(%image, %filter : tensor<1x2x3x4x4xf32>, tensor<2x8x3x2x2xf32>) outs(%start : tensor<1x2x8x3x3xf32>) -> tensor<1x2x8x3x3xf32>
  return %r : tensor<1x2x8x3x3xf32>
}

// Each window is read once, so a copy would gain nothing.
// CHECK-LABEL: @depthwise
// CHECK-NOT: collapse_shape
func.func @depthwise(%image: tensor<1x4x4x8xf32>, %filter: tensor<2x2x8xf32>, %start: tensor<1x3x3x8xf32>) -> tensor<1x3x3x8xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwc ins(%image, %filter : tensor<1x4x4x8xf32>, tensor<2x2x8xf32>) outs(%start : tensor<1x3x3x8xf32>) -> tensor<1x3x3x8xf32>
  return %r : tensor<1x3x3x8xf32>
}
