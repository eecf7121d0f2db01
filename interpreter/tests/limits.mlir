// RUN: not tilecheck run %s --entry endless --step-limit 1000 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: unchecked{{.*}}raise it with --step-limit
func.func @endless() {
  cf.br ^again
^again:
  cf.br ^again
}

// RUN: not tilecheck run %s --entry huge 2>&1 | FileCheck %s --check-prefix=HUGE
// HUGE: unchecked{{.*}}over the memory limit
func.func @huge() -> tensor<1000000x1000000xf32> {
  %0 = arith.constant dense<1.0> : tensor<1000000x1000000xf32>
  return %0 : tensor<1000000x1000000xf32>
}

// RUN: not tilecheck run %s --entry unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: unchecked{{.*}}mystery.op is not supported
// UNKNOWN: limits.mlir:[[#@LINE+2]]:8
func.func @unknown() -> i32 {
  %0 = "mystery.op"() : () -> i32
  return %0 : i32
}

// RUN: not tilecheck run %s --entry complex_numbers 2>&1 | FileCheck %s --check-prefix=COMPLEX
// COMPLEX: unchecked{{.*}}complex<f32>
func.func @complex_numbers() {
  %0 = memref.alloc() : memref<2xcomplex<f32>>
  return
}
