// RUN: tilecheck run %s | FileCheck %s
// RUN: tilecheck opt %s | tilecheck run - | FileCheck %s
// RUN: not tilecheck run %s --on cpu 2>&1 | FileCheck %s --check-prefix=COMPILED
// COMPILED: unchecked: 'arith.addf' has 'roundingmode', which the compiler does not support

// 2^-100 is lost even in f64, unless that rounds in the same direction.
// CHECK: result0 = [1.0000001]
// CHECK: result1 = [0.99999994]
// CHECK: result2 = [-0]
// CHECK: result3 = [0.3333333]
// CHECK: result4 = [1.0000001]
// CHECK: result5 = [1.0000000000000002]
func.func @main() -> (f32, f32, f32, f32, f32, f64) {
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %tiny = arith.constant 7.8886090522101181E-31 : f32
  %above = arith.addf %one, %tiny upward : f32
  %below = arith.subf %one, %tiny toward_zero fastmath<contract> : f32
  %zero = arith.subf %one, %one downward : f32
  %third = arith.divf %one, %three downward : f32
  %fused = math.fma %tiny, %tiny, %one upward : f32
  %wide_one = arith.extf %one : f32 to f64
  %wide_tiny = arith.extf %tiny : f32 to f64
  %wide = arith.addf %wide_one, %wide_tiny upward : f64
  return %above, %below, %zero, %third, %fused, %wide : f32, f32, f32, f32, f32, f64
}
