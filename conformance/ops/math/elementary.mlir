// The leading digits come from Python's math module. interpreter/tests holds these functions to the last place.
// RUN: tilecheck run %s --entry functions 2>&1 | FileCheck %s --check-prefix=FUNCTIONS
// FUNCTIONS: result0 = {{\[?}}0.866025403
// FUNCTIONS: result1 = {{\[?}}0.908560296
// FUNCTIONS: result2 = {{\[?}}2.117000016
// FUNCTIONS: result3 = {{\[?}}1.68179283
// FUNCTIONS: result4 = {{\[?}}1.117000016
// FUNCTIONS: result5 = {{\[?}}-0.28768207
// FUNCTIONS: result6 = {{\[?}}-0.41503749
// FUNCTIONS: result7 = {{\[?}}-0.12493873
// FUNCTIONS: result8 = {{\[?}}0.559615787
// FUNCTIONS: result9 = {{\[?}}0.68163876
// FUNCTIONS: result10 = {{\[?}}0.731688868
// FUNCTIONS: result11 = {{\[?}}0.931596459
// FUNCTIONS: result12 = {{\[?}}0.848062078
// FUNCTIONS: result13 = {{\[?}}0.722734247
// FUNCTIONS: result14 = {{\[?}}0.643501108
// FUNCTIONS: result15 = {{\[?}}0.822316731
// FUNCTIONS: result16 = {{\[?}}1.294683284
// FUNCTIONS: result17 = {{\[?}}0.635148952
// FUNCTIONS: result18 = {{\[?}}0.69314718
// FUNCTIONS: result19 = {{\[?}}0.972955074
// FUNCTIONS: result20 = {{\[?}}0.711155633
// FUNCTIONS: result21 = {{\[?}}0.288844366
// FUNCTIONS: result22 = {{\[?}}1.15881036
// FUNCTIONS: result23 = {{\[?}}1.154700538
// FUNCTIONS: result24 = {{\[?}}0.604445586
// FUNCTIONS: result25 = {{\[?}}0.404891786
// FUNCTIONS: result26 = {{\[?}}0.421875
func.func @functions() -> (f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64) {
  %x = arith.constant 0.75 : f64
  %y = arith.constant 1.75 : f64
  %three = arith.constant 3 : i32
  %r0 = math.sqrt %x : f64
  %r1 = math.cbrt %x : f64
  %r2 = math.exp %x : f64
  %r3 = math.exp2 %x : f64
  %r4 = math.expm1 %x : f64
  %r5 = math.log %x : f64
  %r6 = math.log2 %x : f64
  %r7 = math.log10 %x : f64
  %r8 = math.log1p %x : f64
  %r9 = math.sin %x : f64
  %r10 = math.cos %x : f64
  %r11 = math.tan %x : f64
  %r12 = math.asin %x : f64
  %r13 = math.acos %x : f64
  %r14 = math.atan %x : f64
  %r15 = math.sinh %x : f64
  %r16 = math.cosh %x : f64
  %r17 = math.tanh %x : f64
  %r18 = math.asinh %x : f64
  %r19 = math.atanh %x : f64
  %r20 = math.erf %x : f64
  %r21 = math.erfc %x : f64
  %r22 = math.acosh %y : f64
  %r23 = math.rsqrt %x : f64
  %r24 = math.powf %x, %y : f64
  %r25 = math.atan2 %x, %y : f64
  %r26 = math.fpowi %x, %three : f64, i32
  func.return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %r16, %r17, %r18, %r19, %r20, %r21, %r22, %r23, %r24, %r25, %r26 : f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64, f64
}

// RUN: tilecheck run %s --entry both 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: result0 = {{\[?}}0.681638760
// BOTH: result1 = {{\[?}}0.731688868
func.func @both() -> (f64, f64) {
  %x = arith.constant 0.75 : f64
  %sin, %cos = math.sincos %x : f64
  func.return %sin, %cos : f64, f64
}
