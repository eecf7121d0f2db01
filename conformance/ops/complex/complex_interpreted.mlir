// RUN: tilecheck run %s --entry others | FileCheck %s --check-prefix=OTHERS
// OTHERS: result0 = [0.19025318 + 0.84182394i]
func.func @others() -> (complex<f32>) {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %w = complex.constant [3.0 : f32, -1.0 : f32] : complex<f32>
  %r0 = complex.atan2 %z, %w : complex<f32>
  return %r0 : complex<f32>
}
