// RUN: tilecheck run %s --entry special | FileCheck %s --check-prefix=SPECIAL
// SPECIAL: result0 = [-0.18988779, 0.06248223]
// SPECIAL: result1 = [-2.8941202, 3.6763275]
// SPECIAL: result2 = [-16.828796, 0.00026937423]
// SPECIAL: result3 = [4.934802, 0.0013140612]
// SPECIAL: result4 = [-16.828796, 0.00026937423]
// SPECIAL: result5 = [4.934802, 0.0013140612]
// SPECIAL: result6 = [1.1437178 + -1.5285709i, 2.072405 + -0.28139606i]
// SPECIAL: result7 = [1.5285709 + 1.1437178i, 0.28139606 + 2.072405i]
// SPECIAL: result8 = [0.42707857 + 1.5285709i, -0.50160885 + 0.28139606i]
// SPECIAL: result9 = [1.4693518 + 1.06344i, -0.4926757 + 0.22432846i]
// SPECIAL: result10 = [1.3389726 + 0.4023595i, -0.48425448 + 0.20058662i]
// SPECIAL: result11 = [0.1732868 + 1.1780972i, -0.50037 + 0.31439814i]
// SPECIAL: result12 = [-0.64214814 + 1.0686074i, 1.0925708 + -0.12892105i]
// SPECIAL: result13 = [-0.48905626 + 1.4031192i, -0.5048957 + 0.27897912i]
// SPECIAL: result14 = [1 + -2i, -0.5 + -0.25i]
func.func @special() -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %x = stablehlo.constant dense<[-0.75, 40.0]> : tensor<2xf32>
  %n = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %q = stablehlo.constant dense<[0.5, 20.0]> : tensor<2xf32>
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %r0 = chlo.bessel_i1e %x : tensor<2xf32> -> tensor<2xf32>
  %r1 = chlo.digamma %x : tensor<2xf32> -> tensor<2xf32>
  %r2 = chlo.polygamma %n, %q : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  %r3 = chlo.zeta %n, %q : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  %r4 = chlo.broadcast_polygamma %n, %q : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r5 = chlo.broadcast_zeta %n, %q : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r6 = chlo.acos %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r7 = chlo.acosh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r8 = chlo.asin %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r9 = chlo.asinh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r10 = chlo.atan %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r11 = chlo.atanh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r12 = chlo.cosh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r13 = chlo.sinh %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  %r14 = chlo.conj %z : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>
}

// RUN: tilecheck run %s --entry scan | FileCheck %s --check-prefix=SCAN
// SCAN: result0 = [6, 5, 3, 115, 111, 106]
// SCAN: result1 = [6, 115]
func.func @scan() -> (tensor<2x3xf32>, tensor<2xf32>) {
  %m = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %start = stablehlo.constant dense<[0.0, 100.0]> : tensor<2xf32>
  %r0, %r1 = chlo.scan(%m) inits(%start) dimension=1 attributes {is_reverse = true} {
  ^bb0(%column: tensor<2xf32>, %total: tensor<2xf32>):
    %sum = stablehlo.add %column, %total : tensor<2xf32>
    stablehlo.return %sum, %sum : tensor<2xf32>, tensor<2xf32>
  } : (tensor<2x3xf32>, tensor<2xf32>) -> (tensor<2x3xf32>, tensor<2xf32>)
  return %r0, %r1 : tensor<2x3xf32>, tensor<2xf32>
}
