// RUN: tilecheck run %s --entry arithmetic | FileCheck %s --check-prefix=ARITHMETIC
// RUN: tilecheck diff %s --entry arithmetic --on cpu
// ARITHMETIC: result0 = [4 + 1i]
// ARITHMETIC: result1 = [-2 + 3i]
// ARITHMETIC: result2 = [5 + 5i]
// ARITHMETIC: result3 = [0.1 + 0.7i]
// ARITHMETIC: result4 = [-27.436382 + 19.78931i]
// ARITHMETIC: result5 = [0]
// ARITHMETIC: result6 = [1]
// ARITHMETIC: result7 = [1]
// ARITHMETIC: result8 = [2]
// ARITHMETIC: result9 = [2.236068]
// ARITHMETIC: result10 = [1.1071488]
// ARITHMETIC: result11 = [-1 + -2i]
// ARITHMETIC: result12 = [1 + -2i]
// ARITHMETIC: result13 = [0.4472136 + 0.8944272i]
// ARITHMETIC: result14 = [1.2720196 + 0.78615135i]
// ARITHMETIC: result15 = [0.56886446 + -0.35157758i]
// ARITHMETIC: result16 = [-1.1312044 + 2.4717267i]
// ARITHMETIC: result17 = [0.804719 + 1.1071488i]
// ARITHMETIC: result18 = [3.1657784 + 1.959601i]
// ARITHMETIC: result19 = [2.032723 + -3.0518978i]
// ARITHMETIC: result20 = [0.033812825 + 1.0147936i]
// ARITHMETIC: result21 = [1.1667362 + -0.2434582i]
func.func @arithmetic() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, i1, i1, f32, f32, f32, f32, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %re = arith.constant 3.0 : f32
  %im = arith.constant -1.0 : f32
  %w = complex.create %re, %im : complex<f32>
  %r0 = complex.add %z, %w : complex<f32>
  %r1 = complex.sub %z, %w : complex<f32>
  %r2 = complex.mul %z, %w : complex<f32>
  %r3 = complex.div %z, %w : complex<f32>
  %r4 = complex.pow %z, %w : complex<f32>
  %r5 = complex.eq %z, %w : complex<f32>
  %r6 = complex.neq %z, %w : complex<f32>
  %r7 = complex.re %z : complex<f32>
  %r8 = complex.im %z : complex<f32>
  %r9 = complex.abs %z : complex<f32>
  %r10 = complex.angle %z : complex<f32>
  %r11 = complex.neg %z : complex<f32>
  %r12 = complex.conj %z : complex<f32>
  %r13 = complex.sign %z : complex<f32>
  %r14 = complex.sqrt %z : complex<f32>
  %r15 = complex.rsqrt %z : complex<f32>
  %r16 = complex.exp %z : complex<f32>
  %r17 = complex.log %z : complex<f32>
  %r18 = complex.sin %z : complex<f32>
  %r19 = complex.cos %z : complex<f32>
  %r20 = complex.tan %z : complex<f32>
  %r21 = complex.tanh %z : complex<f32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, i1, i1, f32, f32, f32, f32, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

// RUN: tilecheck run %s --entry others | FileCheck %s --check-prefix=OTHERS
// OTHERS: result0 = [0.19025318 + 0.84182394i]
// OTHERS: result1 = [-2.1312044 + 2.4717267i]
// OTHERS: result2 = [1.0397208 + 0.7853982i]
func.func @others() -> (complex<f32>, complex<f32>, complex<f32>) {
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %w = complex.constant [3.0 : f32, -1.0 : f32] : complex<f32>
  %r0 = complex.atan2 %z, %w : complex<f32>
  %r1 = complex.expm1 %z fastmath<contract> : complex<f32>
  %r2 = complex.log1p %z : complex<f32>
  return %r0, %r1, %r2 : complex<f32>, complex<f32>, complex<f32>
}
