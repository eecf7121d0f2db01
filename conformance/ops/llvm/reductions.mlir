// RUN: tilecheck run %s --entry integers | FileCheck %s --check-prefix=INTEGERS
// RUN: tilecheck run %s --entry some_integers | FileCheck %s --check-prefix=SOME-INTEGERS
// RUN: tilecheck run %s --entry floats | FileCheck %s --check-prefix=FLOATS
// RUN: tilecheck run %s --entry some_floats | FileCheck %s --check-prefix=SOME-FLOATS

// INTEGERS: result0 = [17]
// INTEGERS: result1 = [-210]
// INTEGERS: result2 = [4]
// INTEGERS: result3 = [-1]
// INTEGERS: result4 = [-5]
// INTEGERS: result5 = [7]
// INTEGERS: result6 = [-1]
// INTEGERS: result7 = [-1]
// INTEGERS: result8 = [5]
func.func @integers() -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %v = llvm.mlir.constant(dense<[6, -1, 7, 5]> : vector<4xi32>) : vector<4xi32>
  %0 = "llvm.intr.vector.reduce.add"(%v) : (vector<4xi32>) -> i32
  %1 = "llvm.intr.vector.reduce.mul"(%v) : (vector<4xi32>) -> i32
  %2 = "llvm.intr.vector.reduce.and"(%v) : (vector<4xi32>) -> i32
  %3 = "llvm.intr.vector.reduce.or"(%v) : (vector<4xi32>) -> i32
  %4 = "llvm.intr.vector.reduce.xor"(%v) : (vector<4xi32>) -> i32
  %5 = "llvm.intr.vector.reduce.smax"(%v) : (vector<4xi32>) -> i32
  %6 = "llvm.intr.vector.reduce.smin"(%v) : (vector<4xi32>) -> i32
  %7 = "llvm.intr.vector.reduce.umax"(%v) : (vector<4xi32>) -> i32
  %8 = "llvm.intr.vector.reduce.umin"(%v) : (vector<4xi32>) -> i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// SOME-INTEGERS: result0 = [8]
// SOME-INTEGERS: result1 = [-18]
// SOME-INTEGERS: result2 = [2]
// SOME-INTEGERS: result3 = [-1]
// SOME-INTEGERS: result4 = [-6]
// SOME-INTEGERS: result5 = [6]
// SOME-INTEGERS: result6 = [-1]
// SOME-INTEGERS: result7 = [-1]
// SOME-INTEGERS: result8 = [3]
func.func @some_integers() -> (i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %v = llvm.mlir.constant(dense<[6, -1, 7, 5]> : vector<4xi32>) : vector<4xi32>
  %mask = llvm.mlir.constant(dense<[true, true, false, true]> : vector<4xi1>) : vector<4xi1>
  %length = llvm.mlir.constant(3 : i32) : i32
  %first = llvm.mlir.constant(3 : i32) : i32
  %0 = "llvm.intr.vp.reduce.add"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %1 = "llvm.intr.vp.reduce.mul"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %2 = "llvm.intr.vp.reduce.and"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %3 = "llvm.intr.vp.reduce.or"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %4 = "llvm.intr.vp.reduce.xor"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %5 = "llvm.intr.vp.reduce.smax"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %6 = "llvm.intr.vp.reduce.smin"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %7 = "llvm.intr.vp.reduce.umax"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  %8 = "llvm.intr.vp.reduce.umin"(%first, %v, %mask, %length) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i32, i32, i32, i32, i32, i32, i32, i32, i32
}

// FLOATS: result0 = [8]
// FLOATS: result1 = [-18]
// FLOATS: result2 = [6]
// FLOATS: result3 = [-1]
// FLOATS: result4 = [nan]
// FLOATS: result5 = [nan]
func.func @floats() -> (f32, f32, f32, f32, f32, f32) {
  %v = llvm.mlir.constant(dense<[6.0, -1.0, 0x7FC00000, 5.0]> : vector<4xf32>) : vector<4xf32>
  %first = llvm.mlir.constant(3.0 : f32) : f32
  %numbers = llvm.mlir.constant(dense<[6.0, -1.0]> : vector<2xf32>) : vector<2xf32>
  %0 = "llvm.intr.vector.reduce.fadd"(%first, %numbers) : (f32, vector<2xf32>) -> f32
  %1 = "llvm.intr.vector.reduce.fmul"(%first, %numbers) : (f32, vector<2xf32>) -> f32
  %2 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> f32
  %3 = llvm.intr.vector.reduce.fmin(%v) : (vector<4xf32>) -> f32
  %4 = llvm.intr.vector.reduce.fmaximum(%v) : (vector<4xf32>) -> f32
  %5 = llvm.intr.vector.reduce.fminimum(%v) : (vector<4xf32>) -> f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// SOME-FLOATS: result0 = [8]
// SOME-FLOATS: result1 = [-18]
// SOME-FLOATS: result2 = [6]
// SOME-FLOATS: result3 = [-1]
func.func @some_floats() -> (f32, f32, f32, f32) {
  %v = llvm.mlir.constant(dense<[6.0, -1.0, 0x7FC00000, 5.0]> : vector<4xf32>) : vector<4xf32>
  %mask = llvm.mlir.constant(dense<[true, true, false, true]> : vector<4xi1>) : vector<4xi1>
  %length = llvm.mlir.constant(3 : i32) : i32
  %first = llvm.mlir.constant(3.0 : f32) : f32
  %0 = "llvm.intr.vp.reduce.fadd"(%first, %v, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %1 = "llvm.intr.vp.reduce.fmul"(%first, %v, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %2 = "llvm.intr.vp.reduce.fmax"(%first, %v, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %3 = "llvm.intr.vp.reduce.fmin"(%first, %v, %mask, %length) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
