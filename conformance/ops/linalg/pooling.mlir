// MLIR's own expansion of each op into loops is the oracle for its indexing maps and its body.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops -o %t
// RUN: tilecheck diff %s %t | FileCheck %s
// CHECK: identical

func.func @pooling(%a_nwc: tensor<2x11x3xf32>, %b_w: tensor<3xf32>, %out_nwc: tensor<2x4x3xf32>,
    %a_nwc_int: tensor<2x11x3xi8>, %b_w_int: tensor<3xi8>, %out_nwc_int: tensor<2x4x3xi32>,
    %a_ncw: tensor<2x3x11xf32>, %out_ncw: tensor<2x3x4xf32>, %a_nhwc: tensor<2x8x8x3xf32>, %b_hw: tensor<2x3xf32>,
    %out_nhwc: tensor<2x3x4x3xf32>, %a_nhwc_int: tensor<2x8x8x3xi8>, %b_hw_int: tensor<2x3xi8>,
    %out_nhwc_int: tensor<2x3x4x3xi32>, %a_nchw: tensor<2x3x8x8xf32>, %out_nchw: tensor<2x3x3x4xf32>,
    %a_ndhwc: tensor<2x4x6x14x3xf32>, %b_dhw: tensor<2x2x3xf32>, %out_ndhwc: tensor<2x2x3x4x3xf32>) ->
    (tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<2x4x3xi32>, tensor<2x4x3xi32>, tensor<2x3x4xf32>,
    tensor<2x3x4xf32>, tensor<2x3x4x3xf32>, tensor<2x3x4x3xf32>, tensor<2x3x4x3xf32>, tensor<2x3x4x3xi32>,
    tensor<2x3x4x3xi32>, tensor<2x3x3x4xf32>, tensor<2x3x3x4xf32>, tensor<2x2x3x4x3xf32>, tensor<2x2x3x4x3xf32>,
    tensor<2x2x3x4x3xf32>) {
  %0 = linalg.pooling_nwc_sum {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc, %b_w : tensor<2x11x3xf32>, tensor<3xf32>)
      outs(%out_nwc : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  %1 = linalg.pooling_nwc_max {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc, %b_w : tensor<2x11x3xf32>, tensor<3xf32>)
      outs(%out_nwc : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  %2 = linalg.pooling_nwc_min {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc, %b_w : tensor<2x11x3xf32>, tensor<3xf32>)
      outs(%out_nwc : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  %3 = linalg.pooling_nwc_max_unsigned {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc_int, %b_w_int : tensor<2x11x3xi8>, tensor<3xi8>)
      outs(%out_nwc_int : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
  %4 = linalg.pooling_nwc_min_unsigned {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_nwc_int, %b_w_int : tensor<2x11x3xi8>, tensor<3xi8>)
      outs(%out_nwc_int : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
  %5 = linalg.pooling_ncw_sum {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_ncw, %b_w : tensor<2x3x11xf32>, tensor<3xf32>)
      outs(%out_ncw : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %6 = linalg.pooling_ncw_max {dilations = dense<[2]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%a_ncw, %b_w : tensor<2x3x11xf32>, tensor<3xf32>)
      outs(%out_ncw : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %7 = linalg.pooling_nhwc_sum {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_hw : tensor<2x8x8x3xf32>, tensor<2x3xf32>)
      outs(%out_nhwc : tensor<2x3x4x3xf32>) -> tensor<2x3x4x3xf32>
  %8 = linalg.pooling_nhwc_max {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_hw : tensor<2x8x8x3xf32>, tensor<2x3xf32>)
      outs(%out_nhwc : tensor<2x3x4x3xf32>) -> tensor<2x3x4x3xf32>
  %9 = linalg.pooling_nhwc_min {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc, %b_hw : tensor<2x8x8x3xf32>, tensor<2x3xf32>)
      outs(%out_nhwc : tensor<2x3x4x3xf32>) -> tensor<2x3x4x3xf32>
  %10 = linalg.pooling_nhwc_max_unsigned {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc_int, %b_hw_int : tensor<2x8x8x3xi8>, tensor<2x3xi8>)
      outs(%out_nhwc_int : tensor<2x3x4x3xi32>) -> tensor<2x3x4x3xi32>
  %11 = linalg.pooling_nhwc_min_unsigned {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nhwc_int, %b_hw_int : tensor<2x8x8x3xi8>, tensor<2x3xi8>)
      outs(%out_nhwc_int : tensor<2x3x4x3xi32>) -> tensor<2x3x4x3xi32>
  %12 = linalg.pooling_nchw_sum {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nchw, %b_hw : tensor<2x3x8x8xf32>, tensor<2x3xf32>)
      outs(%out_nchw : tensor<2x3x3x4xf32>) -> tensor<2x3x3x4xf32>
  %13 = linalg.pooling_nchw_max {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>}
      ins(%a_nchw, %b_hw : tensor<2x3x8x8xf32>, tensor<2x3xf32>)
      outs(%out_nchw : tensor<2x3x3x4xf32>) -> tensor<2x3x3x4xf32>
  %14 = linalg.pooling_ndhwc_sum {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc, %b_dhw : tensor<2x4x6x14x3xf32>, tensor<2x2x3xf32>)
      outs(%out_ndhwc : tensor<2x2x3x4x3xf32>) -> tensor<2x2x3x4x3xf32>
  %15 = linalg.pooling_ndhwc_max {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc, %b_dhw : tensor<2x4x6x14x3xf32>, tensor<2x2x3xf32>)
      outs(%out_ndhwc : tensor<2x2x3x4x3xf32>) -> tensor<2x2x3x4x3xf32>
  %16 = linalg.pooling_ndhwc_min {dilations = dense<[1, 3, 2]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : tensor<3xi64>}
      ins(%a_ndhwc, %b_dhw : tensor<2x4x6x14x3xf32>, tensor<2x2x3xf32>)
      outs(%out_ndhwc : tensor<2x2x3x4x3xf32>) -> tensor<2x2x3x4x3xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16 : tensor<2x4x3xf32>,
    tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<2x4x3xi32>, tensor<2x4x3xi32>, tensor<2x3x4xf32>, tensor<2x3x4xf32>,
    tensor<2x3x4x3xf32>, tensor<2x3x4x3xf32>, tensor<2x3x4x3xf32>, tensor<2x3x4x3xi32>, tensor<2x3x4x3xi32>,
    tensor<2x3x3x4xf32>, tensor<2x3x3x4xf32>, tensor<2x2x3x4x3xf32>, tensor<2x2x3x4x3xf32>, tensor<2x2x3x4x3xf32>
}
