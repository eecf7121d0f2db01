// RUN: tilecheck run %s --entry holds
func.func @holds() {
  %x = stablehlo.constant dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  %near = stablehlo.constant dense<[1.0000002, 0x7FC00000]> : tensor<2xf32>
  check.expect_eq %x, %x : tensor<2xf32>
  check.expect_eq_const %x, dense<[1.0, 0x7FC00000]> : tensor<2xf32>
  check.expect_almost_eq %x, %near : tensor<2xf32>
  check.expect_almost_eq_const %x, dense<[1.25, 0x7FC00000]> : tensor<2xf32>, tolerance = 0.25
  check.expect_close %x, %near, max_ulp_difference = 2 : tensor<2xf32>, tensor<2xf32>
  stablehlo.custom_call @check.expect_close(%x, %near) {has_side_effect = true} : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// RUN: not tilecheck run %s --entry one_ulp_too_far 2>&1 | FileCheck %s --check-prefix=ULP
// ULP: undefined (assert): check.expect_close fails: element 0 is 1, and 1.00000024 was expected
func.func @one_ulp_too_far() {
  %x = stablehlo.constant dense<1.0> : tensor<f32>
  %near = stablehlo.constant dense<1.0000002> : tensor<f32>
  check.expect_close %x, %near, max_ulp_difference = 1 : tensor<f32>, tensor<f32>
  return
}

// RUN: not tilecheck run %s --entry imaginary_part 2>&1 | FileCheck %s --check-prefix=IMAGINARY
// IMAGINARY: element 1 is (3, 4), and (3, 4.5) was expected
func.func @imaginary_part() {
  %z = stablehlo.constant dense<[(1.0,2.0), (3.0,4.0)]> : tensor<2xcomplex<f32>>
  check.expect_almost_eq_const %z, dense<[(1.0,2.0), (3.0,4.5)]> : tensor<2xcomplex<f32>>
  return
}

// RUN: not tilecheck run %s --entry as_a_custom_call 2>&1 | FileCheck %s --check-prefix=CALL
// CALL: element 0 is 255, and 1 was expected
func.func @as_a_custom_call() {
  %x = stablehlo.constant dense<255> : tensor<ui8>
  %y = stablehlo.constant dense<1> : tensor<ui8>
  stablehlo.custom_call @check.expect_eq(%x, %y) : (tensor<ui8>, tensor<ui8>) -> ()
  return
}
