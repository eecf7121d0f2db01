// RUN: tilecheck run %s --entry floats 2>&1 | FileCheck %s --check-prefix=FLOATS
// FLOATS: result0 = [7.5, 0, nan, 1]
// FLOATS: result1 = [3.5, -0, nan, -7]
// FLOATS: result2 = [11, -0, nan, -12]
// FLOATS: result3 = [2.75, nan, nan, -0.75]
// FLOATS: result4 = [1.5, nan, nan, -3]
// FLOATS: result5 = [5.5, 0, nan, 4]
// FLOATS: result6 = [2, -0, nan, -3]
// FLOATS: result7 = [5.5, 0, 1, 4]
// FLOATS: result8 = [2, -0, 1, -3]
// FLOATS: result9 = [-2, -0, -1, -4]
// FLOATS: result10 = [0, 1, 1, 1]
// FLOATS: result11 = [0, 1, 0, 1]
func.func @floats() -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, vector<4xi1>) {
  %a = arith.constant dense<[5.5, -0.0, 0x7FC00000, -3.0]> : vector<4xf32>
  %b = arith.constant dense<[2.0, 0.0, 1.0, 4.0]> : vector<4xf32>
  %r0 = arith.addf %a, %b : vector<4xf32>
  %r1 = arith.subf %a, %b : vector<4xf32>
  %r2 = arith.mulf %a, %b : vector<4xf32>
  %r3 = arith.divf %a, %b : vector<4xf32>
  %r4 = arith.remf %a, %b : vector<4xf32>
  %r5 = arith.maximumf %a, %b : vector<4xf32>
  %r6 = arith.minimumf %a, %b : vector<4xf32>
  %r7 = arith.maxnumf %a, %b : vector<4xf32>
  %r8 = arith.minnumf %a, %b : vector<4xf32>
  %r9 = arith.negf %b : vector<4xf32>
  %r10 = arith.cmpf ule, %a, %b : vector<4xf32>
  %r11 = arith.cmpf ole, %a, %b : vector<4xf32>
  func.return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, vector<4xi1>
}

// 256 + 1 is a tie in bf16, and goes to the even neighbour.
// RUN: tilecheck run %s --entry narrow 2>&1 | FileCheck %s --check-prefix=NARROW
// NARROW: result0 = [256, 260]
func.func @narrow() -> (vector<2xbf16>) {
  %a = arith.constant dense<[256.0, 258.0]> : vector<2xbf16>
  %b = arith.constant dense<1.0> : vector<2xbf16>
  %r0 = arith.addf %a, %b : vector<2xbf16>
  func.return %r0 : vector<2xbf16>
}
