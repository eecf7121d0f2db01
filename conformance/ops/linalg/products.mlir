// MLIR's own expansion of each op into loops is the oracle for its indexing maps and its body.
// RUN: mlir-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops -o %t
// RUN: tilecheck diff %s %t | FileCheck %s
// CHECK: identical

func.func @products(%a_k: tensor<5xf16>, %b_k: tensor<5xf16>, %out: tensor<f32>, %a_mk: tensor<3x5xf16>,
    %out_m: tensor<3xf32>, %b_kn: tensor<5x2xf16>, %out_n: tensor<2xf32>, %out_mn: tensor<3x2xf32>,
    %a_mkil: tensor<3x5x2x2xf16>, %b_nkjl: tensor<2x5x3x2xf16>, %out_mnij: tensor<3x2x2x3xf32>,
    %a_bmk: tensor<2x3x5xf16>, %b_bk: tensor<2x5xf16>, %out_bm: tensor<2x3xf32>, %a_bk: tensor<2x5xf16>,
    %b_bkn: tensor<2x5x2xf16>, %out_bn: tensor<2x2xf32>, %out_bmn: tensor<2x3x2xf32>, %a_bmkil: tensor<2x3x5x2x2xf16>,
    %b_bnkjl: tensor<2x2x5x3x2xf16>, %out_bmnij: tensor<2x3x2x2x3xf32>, %a_mk_int: tensor<3x5xi8>,
    %b_kn_int: tensor<5x2xi8>, %zero_point_a: i32, %zero_point_b: i32, %out_mn_int: tensor<3x2xi32>,
    %a_bmk_int: tensor<2x3x5xi8>, %b_bkn_int: tensor<2x5x2xi8>, %out_bmn_int: tensor<2x3x2xi32>) -> (tensor<f32>,
    tensor<3xf32>, tensor<2xf32>, tensor<3x2xf32>, tensor<3x2x2x3xf32>, tensor<2x3xf32>, tensor<2x2xf32>,
    tensor<2x3x2xf32>, tensor<2x3x2x2x3xf32>, tensor<3x2xf32>, tensor<3x2xi32>, tensor<2x3x2xi32>) {
  %0 = linalg.dot
      ins(%a_k, %b_k : tensor<5xf16>, tensor<5xf16>)
      outs(%out : tensor<f32>) -> tensor<f32>
  %1 = linalg.matvec
      ins(%a_mk, %b_k : tensor<3x5xf16>, tensor<5xf16>)
      outs(%out_m : tensor<3xf32>) -> tensor<3xf32>
  %2 = linalg.vecmat
      ins(%a_k, %b_kn : tensor<5xf16>, tensor<5x2xf16>)
      outs(%out_n : tensor<2xf32>) -> tensor<2xf32>
  %3 = linalg.matmul
      ins(%a_mk, %b_kn : tensor<3x5xf16>, tensor<5x2xf16>)
      outs(%out_mn : tensor<3x2xf32>) -> tensor<3x2xf32>
  %4 = linalg.mmt4d
      ins(%a_mkil, %b_nkjl : tensor<3x5x2x2xf16>, tensor<2x5x3x2xf16>)
      outs(%out_mnij : tensor<3x2x2x3xf32>) -> tensor<3x2x2x3xf32>
  %5 = linalg.batch_matvec
      ins(%a_bmk, %b_bk : tensor<2x3x5xf16>, tensor<2x5xf16>)
      outs(%out_bm : tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = linalg.batch_vecmat
      ins(%a_bk, %b_bkn : tensor<2x5xf16>, tensor<2x5x2xf16>)
      outs(%out_bn : tensor<2x2xf32>) -> tensor<2x2xf32>
  %7 = linalg.batch_matmul
      ins(%a_bmk, %b_bkn : tensor<2x3x5xf16>, tensor<2x5x2xf16>)
      outs(%out_bmn : tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  %8 = linalg.batch_mmt4d
      ins(%a_bmkil, %b_bnkjl : tensor<2x3x5x2x2xf16>, tensor<2x2x5x3x2xf16>)
      outs(%out_bmnij : tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32>
  %9 = linalg.batch_reduce_matmul
      ins(%a_bmk, %b_bkn : tensor<2x3x5xf16>, tensor<2x5x2xf16>)
      outs(%out_mn : tensor<3x2xf32>) -> tensor<3x2xf32>
  %10 = linalg.quantized_matmul
      ins(%a_mk_int, %b_kn_int, %zero_point_a, %zero_point_b : tensor<3x5xi8>, tensor<5x2xi8>, i32, i32)
      outs(%out_mn_int : tensor<3x2xi32>) -> tensor<3x2xi32>
  %11 = linalg.quantized_batch_matmul
      ins(%a_bmk_int, %b_bkn_int, %zero_point_a, %zero_point_b : tensor<2x3x5xi8>, tensor<2x5x2xi8>, i32, i32)
      outs(%out_bmn_int : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : tensor<f32>, tensor<3xf32>, tensor<2xf32>,
    tensor<3x2xf32>, tensor<3x2x2x3xf32>, tensor<2x3xf32>, tensor<2x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2x2x3xf32>,
    tensor<3x2xf32>, tensor<3x2xi32>, tensor<2x3x2xi32>
}
