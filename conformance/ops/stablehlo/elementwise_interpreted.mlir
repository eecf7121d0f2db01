// RUN: tilecheck run %s --entry more_complex | FileCheck %s --check-prefix=MORE_COMPLEX
// MORE_COMPLEX: result0 = [1.0214154 + 0.40343872i, 0.37572482 + 0.059002966i]
// MORE_COMPLEX: result1 = [0.19025318 + 0.84182394i, -3.009184 + 0.25105065i]
func.func @more_complex() -> (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) {
  %z = stablehlo.constant dense<[(1.0,2.0), (-0.5,0.25)]> : tensor<2xcomplex<f32>>
  %w = stablehlo.constant dense<[(3.0,-1.0), (0.0,2.0)]> : tensor<2xcomplex<f32>>
  %r0 = stablehlo.logistic %z : tensor<2xcomplex<f32>>
  %r1 = stablehlo.atan2 %z, %w : tensor<2xcomplex<f32>>
  return %r0, %r1 : tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>
}

// RUN: tilecheck run %s --entry quantised | FileCheck %s --check-prefix=QUANTISED
// QUANTISED: result0 = [-1, 0.25, 33.75]
// QUANTISED: result1 = [-2, 0.5, 67.5]
// QUANTISED: result2 = [-2, 3, 7]
func.func @quantised() -> (tensor<3xf32>, tensor<3xf32>, tensor<3x!quant.uniform<i8<-7:7>:f32:0, {0.5, 0.125:1, 2.0}>>) {
  %x = stablehlo.constant dense<[-1.0, 0.3, 100.0]> : tensor<3xf32>
  %q = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 0.25:-8>>
  %sum = stablehlo.add %q, %q : (tensor<3x!quant.uniform<i8:f32, 0.25:-8>>, tensor<3x!quant.uniform<i8:f32, 0.25:-8>>) -> tensor<3x!quant.uniform<u8:f32, 0.5:10>>
  %r0 = stablehlo.uniform_dequantize %q : (tensor<3x!quant.uniform<i8:f32, 0.25:-8>>) -> tensor<3xf32>
  %r1 = stablehlo.uniform_dequantize %sum : (tensor<3x!quant.uniform<u8:f32, 0.5:10>>) -> tensor<3xf32>
  %r2 = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8<-7:7>:f32:0, {0.5, 0.125:1, 2.0}>>
  return %r0, %r1, %r2 : tensor<3xf32>, tensor<3xf32>, tensor<3x!quant.uniform<i8<-7:7>:f32:0, {0.5, 0.125:1, 2.0}>>
}
