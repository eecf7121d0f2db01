// RUN: tilecheck opt %s --passes expand-scaled-dots | FileCheck %s
// RUN: for entry in fp4_by_fp8 packed_across; do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @fp4_by_fp8
// CHECK: tile.insert {{.*}} steps [1, 2] : tensor<2x32xi32> into tensor<2x64xi32>
// CHECK: tile.transpose
// CHECK: tile.dot {{.*}} : tensor<2x64xf32>, tensor<64x4xf32> -> tensor<2x4xf32>
func.func @fp4_by_fp8(%a: tensor<2x32xi8>, %b: tensor<64x4xf8E4M3FN>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %a_scale = arith.constant dense<[[127, 125], [130, 0]]> : tensor<2x2xi8>
  %b_scale = arith.constant dense<[[127, 128], [120, 126], [255, 127], [129, 131]]> : tensor<4x2xi8>
  %d = tt.dot_scaled %a scale %a_scale, %b scale %b_scale, %c lhs = e2m1 rhs = e4m3 {fastMath = false} : tensor<2x32xi8>, tensor<2x2xi8> * tensor<64x4xf8E4M3FN>, tensor<4x2xi8> -> tensor<2x4xf32>
  return %d : tensor<2x4xf32>
}

// CHECK-LABEL: @packed_across
// CHECK: tile.insert {{.*}} steps [1, 2] : tensor<32x2xi32> into tensor<32x4xi32>
func.func @packed_across(%a: tensor<2x32xbf16>, %b: tensor<32x2xi8>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %b_scale = arith.constant dense<[[127], [120], [126], [129]]> : tensor<4x1xi8>
  %d = tt.dot_scaled %a, %b scale %b_scale, %c lhs = bf16 rhs = e2m1 {fastMath = false, rhs_k_pack = false} : tensor<2x32xbf16> * tensor<32x2xi8>, tensor<4x1xi8> -> tensor<2x4xf32>
  return %d : tensor<2x4xf32>
}
