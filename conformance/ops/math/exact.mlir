// RUN: tilecheck run %s --entry rounding 2>&1 | FileCheck %s --check-prefix=ROUNDING
// ROUNDING: result0 = [2.5, 0.5, 1.5, 3.25]
// ROUNDING: result1 = [3, -0, -1, 4]
// ROUNDING: result2 = [2, -1, -2, 3]
// ROUNDING: result3 = [3, -1, -2, 3]
// ROUNDING: result4 = [2, -0, -2, 3]
// ROUNDING: result5 = [2, -0, -1, 3]
// ROUNDING: result6 = [-2.5, 0.5, 1.5, 3.25]
// ROUNDING: result7 = [0, -1.5, -4.5, 9.75]
// ROUNDING: result8 = [2.25, 2, 2, 2.25]
func.func @rounding() -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %a = arith.constant dense<[2.5, -0.5, -1.5, 3.25]> : vector<4xf32>
  %b = arith.constant dense<[-1.0, 2.0, 2.0, 2.0]> : vector<4xf32>
  %high = arith.constant dense<2.25> : vector<4xf32>
  %r0 = math.absf %a : vector<4xf32>
  %r1 = math.ceil %a : vector<4xf32>
  %r2 = math.floor %a : vector<4xf32>
  %r3 = math.round %a : vector<4xf32>
  %r4 = math.roundeven %a : vector<4xf32>
  %r5 = math.trunc %a : vector<4xf32>
  %r6 = math.copysign %a, %b : vector<4xf32>
  %r7 = math.fma %a, %b, %a : vector<4xf32>
  %r8 = math.clampf %a to [%b, %high] : vector<4xf32>
  func.return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}

// RUN: tilecheck run %s --entry classes 2>&1 | FileCheck %s --check-prefix=CLASSES
// CLASSES: result0 = [1, 1, 0, 0]
// CLASSES: result1 = [0, 0, 1, 0]
// CLASSES: result2 = [0, 0, 0, 1]
// CLASSES: result3 = [1, 0, 0, 0]
func.func @classes() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %a = arith.constant dense<[1.0, 0x00000001, 0x7F800000, 0x7FC00000]> : vector<4xf32>
  %r0 = math.isfinite %a : vector<4xf32>
  %r1 = math.isinf %a : vector<4xf32>
  %r2 = math.isnan %a : vector<4xf32>
  %r3 = math.isnormal %a : vector<4xf32>
  func.return %r0, %r1, %r2, %r3 : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// RUN: tilecheck run %s --entry bits 2>&1 | FileCheck %s --check-prefix=BITS
// BITS: result0 = [0, 1, 6, -128]
// BITS: result1 = [8, 0, 5, 0]
// BITS: result2 = [8, 0, 1, 7]
// BITS: result3 = [0, 8, 2, 1]
// BITS: result4 = [1, -1, 36, 0]
func.func @bits() -> (vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>) {
  %a = arith.constant dense<[0, -1, 6, -128]> : vector<4xi8>
  %b = arith.constant dense<[0, -3, 2, -1]> : vector<4xi8>
  %r0 = math.absi %a : vector<4xi8>
  %r1 = math.ctlz %a : vector<4xi8>
  %r2 = math.cttz %a : vector<4xi8>
  %r3 = math.ctpop %a : vector<4xi8>
  %r4 = math.ipowi %a, %b : vector<4xi8>
  func.return %r0, %r1, %r2, %r3, %r4 : vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>, vector<4xi8>
}
