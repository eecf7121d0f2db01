// RUN: tilecheck run %s --entry bytes | FileCheck %s --check-prefix=UNSIGNED
// RUN: sed 's/{is_unsigned}//' %s | tilecheck run - --entry bytes | FileCheck %s --check-prefix=SIGNED
// RUN: tilecheck opt %s | tilecheck run - --entry scaled | FileCheck %s --check-prefix=SCALED
// RUN: tilecheck run %s --entry chunks | FileCheck %s --check-prefix=CHUNKS

#tmem = #ttng.tensor_memory
!byte = !ttg.memdesc<1x1xi8, #ttg.shared_memory>
!scale = !ttg.memdesc<1x1xi8, #tmem, mutable>

// UNSIGNED: result0 = [65025]
// SIGNED: result0 = [1]
func.func @bytes() -> tensor<1x1xi32> {
  %true = arith.constant true
  %false = arith.constant false
  %ones = arith.constant dense<-1> : tensor<1x1xi8>
  %x = ttg.local_alloc %ones : (tensor<1x1xi8>) -> !byte
  %sum = ttng.tmem_alloc : () -> !ttg.memdesc<1x1xi32, #tmem, mutable>
  ttng.tc_gen5_mma %x, %x, %sum, %false, %true {is_unsigned} : !byte, !byte, !ttg.memdesc<1x1xi32, #tmem, mutable>
  %result = ttng.tmem_load %sum : !ttg.memdesc<1x1xi32, #tmem, mutable> -> tensor<1x1xi32>
  ttng.tmem_wait load
  return %result : tensor<1x1xi32>
}

// 0x42 is 1 and 2 in e2m1, and the scale is 4: 100 + 4 * 4 * (1 + 4).
// SCALED: result0 = [180]
func.func @scaled() -> tensor<1x1xf32> {
  %true = arith.constant true
  %packed = arith.constant dense<0x42> : tensor<1x1xi8>
  %exponent = arith.constant dense<129> : tensor<1x1xi8>
  %start = arith.constant dense<100.0> : tensor<1x1xf32>
  %x = ttg.local_alloc %packed : (tensor<1x1xi8>) -> !byte
  %staged = ttg.local_alloc %exponent : (tensor<1x1xi8>) -> !byte
  %scale = ttng.tmem_alloc : () -> !scale
  %sum = ttng.tmem_alloc %start : (tensor<1x1xf32>) -> !ttg.memdesc<1x1xf32, #tmem, mutable>
  ttng.tmem_copy %staged, %scale : !byte, !scale
  ttng.tc_gen5_mma_scaled %x, %x, %sum, %scale, %scale, %true, %true lhs = e2m1 rhs = e2m1
      : !byte, !byte, !ttg.memdesc<1x1xf32, #tmem, mutable>, !scale, !scale
  %result = ttng.tmem_load %sum : !ttg.memdesc<1x1xf32, #tmem, mutable> -> tensor<1x1xf32>
  return %result : tensor<1x1xf32>
}

// Row 33 is the second row of the second warp, so its scales start at 1 * 16 + 1 * 4.
// CHUNKS: result0 = [20, 21, 22, 23]
func.func @chunks() -> tensor<1x4xi32> {
  %zero = arith.constant 0 : i32
  %range = tt.make_range {start = 0 : i32, end = 512 : i32} : tensor<512xi32>
  %chunk = tt.reshape %range : tensor<512xi32> -> tensor<1x1x32x4x4xi32>
  %staged = ttg.local_alloc %chunk : (tensor<1x1x32x4x4xi32>) -> !ttg.memdesc<1x1x32x4x4xi32, #ttg.shared_memory>
  %scales = ttng.tmem_alloc : () -> !ttg.memdesc<128x4xi32, #tmem, mutable>
  %barrier = ttg.local_alloc : () -> !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
  ttng.init_barrier %barrier, 1 : !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
  ttng.tmem_copy %staged, %scales : !ttg.memdesc<1x1x32x4x4xi32, #ttg.shared_memory>, !ttg.memdesc<128x4xi32, #tmem, mutable>
  ttng.tc_gen5_commit %barrier : !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
  ttng.wait_barrier %barrier, %zero : !ttg.memdesc<1xi64, #ttg.shared_memory, mutable>
  %row = ttng.tmem_subslice %scales {dim = 0 : i32, offset = 33 : i32}
      : !ttg.memdesc<128x4xi32, #tmem, mutable> -> !ttg.memdesc<1x4xi32, #tmem, mutable>
  %result = ttng.tmem_load %row : !ttg.memdesc<1x4xi32, #tmem, mutable> -> tensor<1x4xi32>
  return %result : tensor<1x4xi32>
}

// RUN: tilecheck opt %s | tilecheck run - --entry reducing_load | FileCheck %s --check-prefix=LARGEST
// LARGEST: result0 = [5, 3]
func.func @reducing_load() -> tensor<2xf32> {
  %values = arith.constant dense<[[1.0, -5.0], [0x7FC00000, 3.0]]> : tensor<2x2xf32>
  %stored = ttng.tmem_alloc %values : (tensor<2x2xf32>) -> !ttg.memdesc<2x2xf32, #tmem, mutable>
  %all, %largest = ttng.tmem_load %stored {abs = true, redOp = #ttng.redOp<max>}
      : !ttg.memdesc<2x2xf32, #tmem, mutable> -> tensor<2x2xf32>, tensor<2xf32>
  return %largest : tensor<2xf32>
}
