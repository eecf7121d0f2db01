// RUN: tilecheck opt %s --passes 'widen-dots' | FileCheck %s
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done

// CHECK-LABEL: @halves
// CHECK-COUNT-3: arith.extf %{{.*}} to tensor<4x4xf32>
// CHECK: tile.dot %{{.*}} : tensor<4x4xf32>, tensor<4x4xf32> -> tensor<4x4xf32>
// CHECK: arith.truncf %{{.*}} to tensor<4x4xf16>
func.func @halves(%a: tensor<4x4xf16>, %b: tensor<4x4xf16>, %c: tensor<4x4xf16>) -> tensor<4x4xf16> {
  %d = tile.dot %a, %b, %c : tensor<4x4xf16>, tensor<4x4xf16> -> tensor<4x4xf16>
  return %d : tensor<4x4xf16>
}

// CHECK-LABEL: @short_fractions
// CHECK: arith.constant dense<-8192>
// CHECK: arith.andi
// CHECK: tile.dot %{{[0-9]+}}, %{{[0-9]+}}, %arg{{[0-9]+}} :
func.func @short_fractions(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %d = tile.dot %a, %a, %c tf32 : tensor<4x4xf32>, tensor<4x4xf32> -> tensor<4x4xf32>
  return %d : tensor<4x4xf32>
}
