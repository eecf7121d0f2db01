// RUN: tilecheck run %s --entry views --arg 1 | FileCheck %s --check-prefix=VIEWS
// RUN: not tilecheck run %s --entry views --arg 2 | FileCheck %s --check-prefix=POISON
// RUN: tilecheck run %s --entry stores --arg 0 | FileCheck %s --check-prefix=STORES
// RUN: not tilecheck run %s --entry stores --arg 1 | FileCheck %s --check-prefix=POISON
// RUN: not tilecheck run %s --entry freed | FileCheck %s --check-prefix=FREED
// RUN: not tilecheck run %s --entry reinterpret | FileCheck %s --check-prefix=UNCHECKED
// RUN: tilecheck run %s --entry values | FileCheck %s --check-prefix=VALUES
// POISON: undefined (poison)
// FREED: undefined (use-after-free)

#smem = #ttg.shared_memory
!cube = !ttg.memdesc<2x2x3xi32, #smem, mutable>
!matrix = !ttg.memdesc<2x3xi32, #smem, mutable>
!tall = !ttg.memdesc<3x2xi32, #smem, mutable>
!square = !ttg.memdesc<2x2xi32, #smem, mutable>
!pair = !ttg.memdesc<2xi32, #smem, mutable>

// VIEWS: result0 = [6, 9, 7, 10, 8, 11]
// VIEWS: result1 = [7, 8, 10, 11]
// VIEWS: result2 = [8, 9]
func.func @views(%index: i32) -> (tensor<3x2xi32>, tensor<2x2xi32>, tensor<2xi32>) {
  %zero = arith.constant 0 : i32
  %flat = tt.make_range {start = 0 : i32, end = 12 : i32} : tensor<12xi32>
  %values = tt.reshape %flat : tensor<12xi32> -> tensor<2x2x3xi32>
  %cube = ttg.local_alloc %values : (tensor<2x2x3xi32>) -> !cube
  %matrix = ttg.memdesc_index %cube[%index] : !cube -> !matrix
  %transposed = ttg.memdesc_trans %matrix {order = array<i32: 1, 0>} : !matrix -> !tall
  %right = ttg.memdesc_subslice %matrix[0, 1] : !matrix -> !square
  %reshaped = ttg.memdesc_reshape %matrix : !matrix -> !tall
  %row = ttg.memdesc_subview %reshaped[%index, %zero] : !tall -> !pair
  %0 = ttg.local_load %transposed : !tall -> tensor<3x2xi32>
  %1 = ttg.local_load %right : !square -> tensor<2x2xi32>
  %2 = ttg.local_load %row : !pair -> tensor<2xi32>
  return %0, %1, %2 : tensor<3x2xi32>, tensor<2x2xi32>, tensor<2xi32>
}

// Only the first row is ever written.
// STORES: result0 = [5, 6]
func.func @stores(%index: i32) -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %values = arith.constant dense<[5, 6]> : tensor<2xi32>
  %square = ttg.local_alloc : () -> !square
  %first = ttg.memdesc_index %square[%zero] : !square -> !pair
  ttg.local_store %values, %first : tensor<2xi32> -> !pair
  ttg.local_barrier
  %row = ttg.memdesc_index %square[%index] : !square -> !pair
  %0 = ttg.local_load %row : !pair -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @freed() -> tensor<2xi32> {
  %pair = ttg.local_alloc : () -> !pair
  ttg.local_dealloc %pair : !pair
  %0 = ttg.local_load %pair : !pair -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// What this shows depends on the layouts.
// UNCHECKED: unchecked{{.*}}ttg.memdesc_reinterpret
func.func @reinterpret() {
  %matrix = ttg.local_alloc : () -> !matrix
  %tall = ttg.memdesc_reinterpret %matrix : !matrix -> !tall
  return
}

// VALUES: result0 = [0.5, 6, 1, -2]
// VALUES: result1 = {{\[?}}7
#blocked = #ttg.blocked<{sizePerThread = [1, 1], threadsPerWarp = [1, 32], warpsPerCTA = [1, 4], order = [1, 0]}>
func.func @values() -> (tensor<2x2xbf16, #blocked>, i8) {
  %bytes = arith.constant dense<[[0x21, 0xC7]]> : tensor<1x2xi8>
  %floats = ttg.fp4_to_fp %bytes {axis = 0 : i32} : tensor<1x2xi8> -> tensor<2x2xbf16>
  %0 = ttg.convert_layout %floats : tensor<2x2xbf16> -> tensor<2x2xbf16, #blocked>
  %seven = arith.constant 7 : i8
  %scratch = ttg.global_scratch_alloc {alignment = 16 : i32, nbytes = 1 : i32} : !tt.ptr<i8>
  tt.store %scratch, %seven : !tt.ptr<i8>
  %1 = tt.load %scratch : !tt.ptr<i8>
  return %0, %1 : tensor<2x2xbf16, #blocked>, i8
}
