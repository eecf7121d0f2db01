// RUN: tilecheck run %s --entry arithmetic | FileCheck %s --check-prefix=ARITHMETIC
// RUN: tilecheck run %s --entry casts | FileCheck %s --check-prefix=CASTS
// RUN: tilecheck run %s --entry rounding | FileCheck %s --check-prefix=ROUNDING
// RUN: tilecheck run %s --entry extremes | FileCheck %s --check-prefix=EXTREMES
// RUN: tilecheck run %s --entry powers --arg 4 | FileCheck %s --check-prefix=POWERS
// RUN: tilecheck run %s --entry angles --arg 0.5 | FileCheck %s --check-prefix=ANGLES

!v = vector<2xf32>

// ARITHMETIC: result0 = [-5.5, 4.5]
// ARITHMETIC: result1 = [-9.5, 3.5]
// ARITHMETIC: result2 = [-15, 2]
// ARITHMETIC: result3 = [-3.75, 8]
// ARITHMETIC: result4 = [-1.5, 0]
// ARITHMETIC: result5 = [7.5, -4]
// ARITHMETIC: result6 = [-13, 2.5]
// ARITHMETIC: result7 = [-22.5, 6]
// ARITHMETIC: result8 = [-2, 0.5]
func.func @arithmetic() -> (!v, !v, !v, !v, !v, !v, !v, !v, !v) {
  %a = llvm.mlir.constant(dense<[-7.5, 4.0]> : !v) : !v
  %b = llvm.mlir.constant(dense<[2.0, 0.5]> : !v) : !v
  %0 = llvm.fadd %a, %b : !v
  %1 = llvm.fsub %a, %b : !v
  %2 = llvm.fmul %a, %b : !v
  %3 = llvm.fdiv %a, %b : !v
  %4 = llvm.frem %a, %b : !v
  %5 = llvm.fneg %a : !v
  %6 = llvm.intr.fma(%a, %b, %b) : (!v, !v, !v) -> !v
  %7 = llvm.intr.fmuladd(%a, %b, %a) : (!v, !v, !v) -> !v
  %8 = llvm.intr.copysign(%b, %a) : (!v, !v) -> !v
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : !v, !v, !v, !v, !v, !v, !v, !v, !v
}

// CASTS: result0 = [-3]
// CASTS: result1 = [253]
// CASTS: result2 = [-3]
// CASTS: result3 = [-3]
// CASTS: result4 = [2048]
func.func @casts() -> (f32, f32, i8, i8, f64) {
  %byte = llvm.mlir.constant(-3 : i8) : i8
  %0 = llvm.sitofp %byte : i8 to f32
  %1 = llvm.uitofp %byte : i8 to f32
  %2 = llvm.fptosi %0 : f32 to i8
  %3 = llvm.fptoui %1 : f32 to i8
  %tie = llvm.mlir.constant(2049.0 : f32) : f32
  %half = llvm.fptrunc %tie : f32 to f16
  %4 = llvm.fpext %half : f16 to f64
  return %0, %1, %2, %3, %4 : f32, f32, i8, i8, f64
}

// ROUNDING: result0 = [-2, 4]
// ROUNDING: result1 = [-3, 3]
// ROUNDING: result2 = [-2, 3]
// ROUNDING: result3 = [-3, 4]
// ROUNDING: result4 = [-2, 4]
// ROUNDING: result5 = [-2, 4]
// ROUNDING: result6 = [-2, 4]
// ROUNDING: result7 = [2.5, 3.5]
func.func @rounding() -> (!v, !v, !v, !v, !v, !v, !v, !v) {
  %a = llvm.mlir.constant(dense<[-2.5, 3.5]> : !v) : !v
  %0 = llvm.intr.ceil(%a) : (!v) -> !v
  %1 = llvm.intr.floor(%a) : (!v) -> !v
  %2 = llvm.intr.trunc(%a) : (!v) -> !v
  %3 = llvm.intr.round(%a) : (!v) -> !v
  %4 = llvm.intr.roundeven(%a) : (!v) -> !v
  %5 = llvm.intr.rint(%a) : (!v) -> !v
  %6 = llvm.intr.nearbyint(%a) : (!v) -> !v
  %7 = llvm.intr.fabs(%a) : (!v) -> !v
  return %0, %1, %2, %3, %4, %5, %6, %7 : !v, !v, !v, !v, !v, !v, !v, !v
}

// EXTREMES: result0 = [2, 3]
// EXTREMES: result1 = [2, 1]
// EXTREMES: result2 = [nan, 3]
// EXTREMES: result3 = [nan, 1]
// EXTREMES: result4 = [1, 0]
// EXTREMES: result5 = [1, 0]
func.func @extremes() -> (!v, !v, !v, !v, vector<2xi1>, vector<2xi1>) {
  %a = llvm.mlir.constant(dense<[0x7FC00000, 3.0]> : !v) : !v
  %b = llvm.mlir.constant(dense<[2.0, 1.0]> : !v) : !v
  %0 = llvm.intr.maxnum(%a, %b) : (!v, !v) -> !v
  %1 = llvm.intr.minnum(%a, %b) : (!v, !v) -> !v
  %2 = llvm.intr.maximum(%a, %b) : (!v, !v) -> !v
  %3 = llvm.intr.minimum(%a, %b) : (!v, !v) -> !v
  %4 = llvm.fcmp "ult" %a, %b : !v
  %5 = "llvm.intr.is.fpclass"(%a) <{bit = 3 : i32}> : (!v) -> vector<2xi1>
  return %0, %1, %2, %3, %4, %5 : !v, !v, !v, !v, vector<2xi1>, vector<2xi1>
}

// POWERS: result0 = [54.598{{.*}}]
// POWERS: result1 = [16]
// POWERS: result2 = [1.38629{{.*}}]
// POWERS: result3 = [2]
// POWERS: result4 = [0.60206]
// POWERS: result5 = [2]
// POWERS: result6 = [256]
// POWERS: result7 = [0.0625]
// POWERS: result8 = [1.587401]
llvm.func @cbrtf(f32) -> f32
func.func @powers(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %n = llvm.mlir.constant(-2 : i32) : i32
  %0 = llvm.intr.exp(%x) : (f32) -> f32
  %1 = llvm.intr.exp2(%x) : (f32) -> f32
  %2 = llvm.intr.log(%x) : (f32) -> f32
  %3 = llvm.intr.log2(%x) : (f32) -> f32
  %4 = llvm.intr.log10(%x) : (f32) -> f32
  %5 = llvm.intr.sqrt(%x) : (f32) -> f32
  %6 = llvm.intr.pow(%x, %x) : (f32, f32) -> f32
  %7 = llvm.intr.powi(%x, %n) : (f32, i32) -> f32
  %8 = llvm.call @cbrtf(%x) : (f32) -> f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// ANGLES: result0 = [0.47942{{.*}}]
// ANGLES: result1 = [0.87758{{.*}}]
// ANGLES: result2 = [0.5463025]
// ANGLES: result3 = [0.52359{{.*}}]
// ANGLES: result4 = [1.04719{{.*}}]
// ANGLES: result5 = [0.46364{{.*}}]
// ANGLES: result6 = [0.78539{{.*}}]
// ANGLES: result7 = [0.52109{{.*}}]
// ANGLES: result8 = [1.127626]
// ANGLES: result9 = [0.46211{{.*}}]
func.func @angles(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %0 = llvm.intr.sin(%x) : (f32) -> f32
  %1 = llvm.intr.cos(%x) : (f32) -> f32
  %2 = llvm.intr.tan(%x) : (f32) -> f32
  %3 = llvm.intr.asin(%x) : (f32) -> f32
  %4 = llvm.intr.acos(%x) : (f32) -> f32
  %5 = llvm.intr.atan(%x) : (f32) -> f32
  %6 = llvm.intr.atan2(%x, %x) : (f32, f32) -> f32
  %7 = llvm.intr.sinh(%x) : (f32) -> f32
  %8 = llvm.intr.cosh(%x) : (f32) -> f32
  %9 = llvm.intr.tanh(%x) : (f32) -> f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}
