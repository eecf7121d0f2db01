// MLIR's own expansion of each op into loops is the oracle for its indexing maps and its body.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops -o %t
// RUN: tilecheck diff %s %t | FileCheck %s
// CHECK: identical

func.func @depthwise(%a_nwc: tensor<2x11x3xf16>, %b_wc: tensor<3x3xf16>, %out_nwc: tensor<2x4x3xf32>,
    %a_ncw: tensor<2x3x11xf16>, %b_cw: tensor<3x3xf16>, %out_ncw: tensor<2x3x4xf32>, %b_wcm: tensor<3x3x3xf16>,
    %out_nwcm: tensor<2x4x3x3xf32>, %a_nhwc: tensor<2x8x8x3xf16>, %b_hwc: tensor<2x3x3xf16>,
    %out_nhwc: tensor<2x3x4x3xf32>, %a_nchw: tensor<2x3x8x8xf16>, %b_chw: tensor<3x2x3xf16>,
    %out_nchw: tensor<2x3x3x4xf32>, %b_hwcm: tensor<2x3x3x3xf16>, %out_nhwcm: tensor<2x3x4x3x3xf32>,
    %a_ndhwc: tensor<2x4x6x14x3xf16>, %b_dhwc: tensor<2x2x3x3xf16>, %out_ndhwc: tensor<2x2x3x4x3xf32>,
    %a_ncdhw: tensor<2x3x4x6x14xf16>, %b_cdhw: tensor<3x2x2x3xf16>, %out_ncdhw: tensor<2x3x2x3x4xf32>,
    %b_dhwcm: tensor<2x2x3x3x3xf16>, %out_ndhwcm: tensor<2x2x3x4x3x3xf32>, %a_nhwc_int: tensor<2x8x8x3xi8>,
    %b_hwc_int: tensor<2x3x3xi8>, %zero_point_a: i32, %zero_point_b: i32, %out_nhwc_int: tensor<2x3x4x3xi32>,
    %b_hwcm_int: tensor<2x3x3x3xi8>, %out_nhwcm_int: tensor<2x3x4x3x3xi32>) -> (tensor<2x4x3xf32>, tensor<2x3x4xf32>,
    tensor<2x4x3x3xf32>, tensor<2x3x4x3xf32>, tensor<2x3x3x4xf32>, tensor<2x3x4x3x3xf32>, tensor<2x2x3x4x3xf32>,
    tensor<2x3x2x3x4xf32>, tensor<2x2x3x4x3x3xf32>, tensor<2x3x4x3xi32>, tensor<2x3x4x3x3xi32>) {
  %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc, %b_wc : tensor<2x11x3xf16>, tensor<3x3xf16>)
      outs(%out_nwc : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  %1 = linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_ncw, %b_cw : tensor<2x3x11xf16>, tensor<3x3xf16>)
      outs(%out_ncw : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %2 = linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc, %b_wcm : tensor<2x11x3xf16>, tensor<3x3x3xf16>)
      outs(%out_nwcm : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
  %3 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_hwc : tensor<2x8x8x3xf16>, tensor<2x3x3xf16>)
      outs(%out_nhwc : tensor<2x3x4x3xf32>) -> tensor<2x3x4x3xf32>
  %4 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nchw, %b_chw : tensor<2x3x8x8xf16>, tensor<3x2x3xf16>)
      outs(%out_nchw : tensor<2x3x3x4xf32>) -> tensor<2x3x3x4xf32>
  %5 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_hwcm : tensor<2x8x8x3xf16>, tensor<2x3x3x3xf16>)
      outs(%out_nhwcm : tensor<2x3x4x3x3xf32>) -> tensor<2x3x4x3x3xf32>
  %6 = linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc, %b_dhwc : tensor<2x4x6x14x3xf16>, tensor<2x2x3x3xf16>)
      outs(%out_ndhwc : tensor<2x2x3x4x3xf32>) -> tensor<2x2x3x4x3xf32>
  %7 = linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ncdhw, %b_cdhw : tensor<2x3x4x6x14xf16>, tensor<3x2x2x3xf16>)
      outs(%out_ncdhw : tensor<2x3x2x3x4xf32>) -> tensor<2x3x2x3x4xf32>
  %8 = linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc, %b_dhwcm : tensor<2x4x6x14x3xf16>, tensor<2x2x3x3x3xf16>)
      outs(%out_ndhwcm : tensor<2x2x3x4x3x3xf32>) -> tensor<2x2x3x4x3x3xf32>
  %9 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc_int, %b_hwc_int, %zero_point_a, %zero_point_b : tensor<2x8x8x3xi8>, tensor<2x3x3xi8>, i32, i32)
      outs(%out_nhwc_int : tensor<2x3x4x3xi32>) -> tensor<2x3x4x3xi32>
  %10 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc_int, %b_hwcm_int, %zero_point_a, %zero_point_b : tensor<2x8x8x3xi8>, tensor<2x3x3x3xi8>, i32, i32)
      outs(%out_nhwcm_int : tensor<2x3x4x3x3xi32>) -> tensor<2x3x4x3x3xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : tensor<2x4x3xf32>, tensor<2x3x4xf32>, tensor<2x4x3x3xf32>,
    tensor<2x3x4x3xf32>, tensor<2x3x3x4xf32>, tensor<2x3x4x3x3xf32>, tensor<2x2x3x4x3xf32>, tensor<2x3x2x3x4xf32>,
    tensor<2x2x3x4x3x3xf32>, tensor<2x3x4x3xi32>, tensor<2x3x4x3x3xi32>
}
