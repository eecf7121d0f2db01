// MLIR's own expansion of each op into loops is the oracle for its indexing maps and its body.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops -o %t
// RUN: tilecheck diff %s %t | FileCheck %s
// CHECK: identical

func.func @convolutions(%a_w: tensor<6xf16>, %b_w: tensor<3xf16>, %out_w: tensor<4xf32>, %a_hw: tensor<4x6xf16>,
    %b_hw: tensor<2x3xf16>, %out_hw: tensor<3x4xf32>, %a_dhw: tensor<3x4x6xf16>, %b_dhw: tensor<2x2x3xf16>,
    %out_dhw: tensor<2x3x4xf32>, %a_nwc: tensor<2x11x2xf16>, %b_wcf: tensor<3x2x5xf16>, %out_nwf: tensor<2x4x5xf32>,
    %a_ncw: tensor<2x2x11xf16>, %b_fcw: tensor<5x2x3xf16>, %out_nfw: tensor<2x5x4xf32>, %a_nhwc: tensor<2x8x8x2xf16>,
    %b_hwcf: tensor<2x3x2x5xf16>, %out_nhwf: tensor<2x3x4x5xf32>, %b_fhwc: tensor<5x2x3x2xf16>,
    %a_nchw: tensor<2x2x8x8xf16>, %b_fchw: tensor<5x2x2x3xf16>, %out_nfhw: tensor<2x5x3x4xf32>,
    %a_ngchw: tensor<2x2x2x8x8xf16>, %b_fgchw: tensor<5x2x2x2x3xf16>, %out_ngfhw: tensor<2x2x5x3x4xf32>,
    %b_gfchw: tensor<2x5x2x2x3xf16>, %a_nhwgc: tensor<2x8x8x2x2xf16>, %b_gfhwc: tensor<2x5x2x3x2xf16>,
    %out_nhwgf: tensor<2x3x4x2x5xf32>, %a_ndhwc: tensor<2x4x6x14x2xf16>, %b_dhwcf: tensor<2x2x3x2x5xf16>,
    %out_ndhwf: tensor<2x2x3x4x5xf32>, %a_ncdhw: tensor<2x2x4x6x14xf16>, %b_fcdhw: tensor<5x2x2x2x3xf16>,
    %out_nfdhw: tensor<2x5x2x3x4xf32>, %a_nhwc_int: tensor<2x8x8x2xi8>, %b_hwcf_int: tensor<2x3x2x5xi8>,
    %zero_point_a: i32, %zero_point_b: i32, %out_nhwf_int: tensor<2x3x4x5xi32>, %b_fhwc_int: tensor<5x2x3x2xi8>,
    %a_nchw_int: tensor<2x2x8x8xi8>, %b_fchw_int: tensor<5x2x2x3xi8>, %out_nfhw_int: tensor<2x5x3x4xi32>,
    %a_ngchw_int: tensor<2x2x2x8x8xi8>, %b_gfchw_int: tensor<2x5x2x2x3xi8>, %out_ngfhw_int: tensor<2x2x5x3x4xi32>,
    %a_nhwgc_int: tensor<2x8x8x2x2xi8>, %b_gfhwc_int: tensor<2x5x2x3x2xi8>, %out_nhwgf_int: tensor<2x3x4x2x5xi32>,
    %a_ndhwc_int: tensor<2x4x6x14x2xi8>, %b_dhwcf_int: tensor<2x2x3x2x5xi8>, %out_ndhwf_int: tensor<2x2x3x4x5xi32>) ->
    (tensor<4xf32>, tensor<3x4xf32>, tensor<2x3x4xf32>, tensor<2x4x5xf32>, tensor<2x5x4xf32>, tensor<2x3x4x5xf32>,
    tensor<2x3x4x5xf32>, tensor<2x5x3x4xf32>, tensor<2x2x5x3x4xf32>, tensor<2x2x5x3x4xf32>, tensor<2x3x4x2x5xf32>,
    tensor<2x2x3x4x5xf32>, tensor<2x5x2x3x4xf32>, tensor<2x3x4x5xi32>, tensor<2x3x4x5xi32>, tensor<2x5x3x4xi32>,
    tensor<2x2x5x3x4xi32>, tensor<2x3x4x2x5xi32>, tensor<2x2x3x4x5xi32>) {
  %0 = linalg.conv_1d
      ins(%a_w, %b_w : tensor<6xf16>, tensor<3xf16>)
      outs(%out_w : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.conv_2d
      ins(%a_hw, %b_hw : tensor<4x6xf16>, tensor<2x3xf16>)
      outs(%out_hw : tensor<3x4xf32>) -> tensor<3x4xf32>
  %2 = linalg.conv_3d
      ins(%a_dhw, %b_dhw : tensor<3x4x6xf16>, tensor<2x2x3xf16>)
      outs(%out_dhw : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %3 = linalg.conv_1d_nwc_wcf {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc, %b_wcf : tensor<2x11x2xf16>, tensor<3x2x5xf16>)
      outs(%out_nwf : tensor<2x4x5xf32>) -> tensor<2x4x5xf32>
  %4 = linalg.conv_1d_ncw_fcw {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_ncw, %b_fcw : tensor<2x2x11xf16>, tensor<5x2x3xf16>)
      outs(%out_nfw : tensor<2x5x4xf32>) -> tensor<2x5x4xf32>
  %5 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_hwcf : tensor<2x8x8x2xf16>, tensor<2x3x2x5xf16>)
      outs(%out_nhwf : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  %6 = linalg.conv_2d_nhwc_fhwc {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_fhwc : tensor<2x8x8x2xf16>, tensor<5x2x3x2xf16>)
      outs(%out_nhwf : tensor<2x3x4x5xf32>) -> tensor<2x3x4x5xf32>
  %7 = linalg.conv_2d_nchw_fchw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nchw, %b_fchw : tensor<2x2x8x8xf16>, tensor<5x2x2x3xf16>)
      outs(%out_nfhw : tensor<2x5x3x4xf32>) -> tensor<2x5x3x4xf32>
  %8 = linalg.conv_2d_ngchw_fgchw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_ngchw, %b_fgchw : tensor<2x2x2x8x8xf16>, tensor<5x2x2x2x3xf16>)
      outs(%out_ngfhw : tensor<2x2x5x3x4xf32>) -> tensor<2x2x5x3x4xf32>
  %9 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_ngchw, %b_gfchw : tensor<2x2x2x8x8xf16>, tensor<2x5x2x2x3xf16>)
      outs(%out_ngfhw : tensor<2x2x5x3x4xf32>) -> tensor<2x2x5x3x4xf32>
  %10 = linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwgc, %b_gfhwc : tensor<2x8x8x2x2xf16>, tensor<2x5x2x3x2xf16>)
      outs(%out_nhwgf : tensor<2x3x4x2x5xf32>) -> tensor<2x3x4x2x5xf32>
  %11 = linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc, %b_dhwcf : tensor<2x4x6x14x2xf16>, tensor<2x2x3x2x5xf16>)
      outs(%out_ndhwf : tensor<2x2x3x4x5xf32>) -> tensor<2x2x3x4x5xf32>
  %12 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ncdhw, %b_fcdhw : tensor<2x2x4x6x14xf16>, tensor<5x2x2x2x3xf16>)
      outs(%out_nfdhw : tensor<2x5x2x3x4xf32>) -> tensor<2x5x2x3x4xf32>
  %13 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc_int, %b_hwcf_int, %zero_point_a, %zero_point_b : tensor<2x8x8x2xi8>, tensor<2x3x2x5xi8>, i32, i32)
      outs(%out_nhwf_int : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  %14 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc_int, %b_fhwc_int, %zero_point_a, %zero_point_b : tensor<2x8x8x2xi8>, tensor<5x2x3x2xi8>, i32, i32)
      outs(%out_nhwf_int : tensor<2x3x4x5xi32>) -> tensor<2x3x4x5xi32>
  %15 = linalg.conv_2d_nchw_fchw_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nchw_int, %b_fchw_int, %zero_point_a, %zero_point_b : tensor<2x2x8x8xi8>, tensor<5x2x2x3xi8>, i32, i32)
      outs(%out_nfhw_int : tensor<2x5x3x4xi32>) -> tensor<2x5x3x4xi32>
  %16 = linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_ngchw_int, %b_gfchw_int, %zero_point_a, %zero_point_b : tensor<2x2x2x8x8xi8>, tensor<2x5x2x2x3xi8>, i32, i32)
      outs(%out_ngfhw_int : tensor<2x2x5x3x4xi32>) -> tensor<2x2x5x3x4xi32>
  %17 = linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwgc_int, %b_gfhwc_int, %zero_point_a, %zero_point_b : tensor<2x8x8x2x2xi8>, tensor<2x5x2x3x2xi8>, i32, i32)
      outs(%out_nhwgf_int : tensor<2x3x4x2x5xi32>) -> tensor<2x3x4x2x5xi32>
  %18 = linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc_int, %b_dhwcf_int, %zero_point_a, %zero_point_b : tensor<2x4x6x14x2xi8>, tensor<2x2x3x2x5xi8>, i32, i32)
      outs(%out_ndhwf_int : tensor<2x2x3x4x5xi32>) -> tensor<2x2x3x4x5xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18 : tensor<4xf32>,
    tensor<3x4xf32>, tensor<2x3x4xf32>, tensor<2x4x5xf32>, tensor<2x5x4xf32>, tensor<2x3x4x5xf32>,
    tensor<2x3x4x5xf32>, tensor<2x5x3x4xf32>, tensor<2x2x5x3x4xf32>, tensor<2x2x5x3x4xf32>, tensor<2x3x4x2x5xf32>,
    tensor<2x2x3x4x5xf32>, tensor<2x5x2x3x4xf32>, tensor<2x3x4x5xi32>, tensor<2x3x4x5xi32>, tensor<2x5x3x4xi32>,
    tensor<2x2x5x3x4xi32>, tensor<2x3x4x2x5xi32>, tensor<2x2x3x4x5xi32>
}
