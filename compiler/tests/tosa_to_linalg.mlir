// RUN: tilecheck opt %s --passes lower-globals,tosa-to-linalg,lower-linalg-ext | FileCheck %s --implicit-check-not='{{(tosa|tm_tensor|ml_program)[.]}}'
// RUN: for entry in $(sed -n "s/^func.func @\([a-z_]*\).*/\1/p" %s); do tilecheck diff %s --entry $entry --on cpu || exit 1; done
// RUN: tilecheck fuzz --families tosa --count 200 --passes tosa-to-linalg

// CHECK-LABEL: @dynamic
// CHECK: linalg.generic
// CHECK: arith.andi
func.func @dynamic(%x: tensor<?x3xi16>, %y: tensor<1x3xi16>) -> tensor<?x3xi16> {
  %0 = tosa.bitwise_and %x, %y : (tensor<?x3xi16>, tensor<1x3xi16>) -> tensor<?x3xi16>
  return %0 : tensor<?x3xi16>
}

// CHECK-LABEL: @branch
// CHECK: scf.if
func.func @branch(%condition: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tosa.cond_if %condition : tensor<i1> -> tensor<4xf32> {
    %1 = tosa.abs %x : (tensor<4xf32>) -> tensor<4xf32>
    tosa.yield %1 : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}

ml_program.global private @weights(dense<[3, 1, 2]> : tensor<3xi32>) : tensor<3xi32>

// CHECK-LABEL: @running_total
// CHECK: scf.for
func.func @running_total(%first: tensor<i32>) -> tensor<3xi32> {
  %x = ml_program.global_load_const @weights : tensor<3xi32>
  %0:2 = tm_tensor.scan dimension(0) inclusive(false) ins(%x : tensor<3xi32>) outs(%x, %first : tensor<3xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %1 = arith.addi %a, %b : i32
    tm_tensor.yield %1 : i32
  } -> tensor<3xi32>, tensor<i32>
  return %0#0 : tensor<3xi32>
}

// CHECK-LABEL: @attention
// CHECK: linalg.softmax
func.func @attention(%q: tensor<1x2x4xf32>, %k: tensor<1x3x4xf32>, %mask: tensor<1x2x3xi1>) -> tensor<1x2x4xf32> {
  %0 = tm_tensor.attention ins(%q, %k, %k, %mask : tensor<1x2x4xf32>, tensor<1x3x4xf32>, tensor<1x3x4xf32>, tensor<1x2x3xi1>)
      outs(%q : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %0 : tensor<1x2x4xf32>
}
