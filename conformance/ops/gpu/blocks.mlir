// RUN: tilecheck run %s --entry trips --arg 0
// RUN: not tilecheck run %s --entry trips --arg 1 | FileCheck %s --check-prefix=TRIPS
// RUN: not tilecheck run %s --entry unwritten | FileCheck %s --check-prefix=UNWRITTEN
// RUN: tilecheck run %s --entry aligned --arg 4
// RUN: not tilecheck run %s --entry aligned --arg 2 | FileCheck %s --check-prefix=ALIGNED
// RUN: not tilecheck run %s --entry no_kernel | FileCheck %s --check-prefix=NO-KERNEL
// RUN: not tilecheck run %s --entry trips --arg 0 --on cpu 2>&1 | FileCheck %s --check-prefix=CPU
// RUN: sed 's/threads = 64/threads = 1025/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=MANY

// A changed order of a sum is rounding only if its bound survives shared memory that has held other types.
// RUN: sed '/Left/s/%a, %b/%c, %b/; /Right/s/, %c :/, %a :/' %s > %t.mlir
// RUN: tilecheck diff %s %t.mlir --entry bounded --arg 1 --arg 3e-8 --arg 4e-8 | FileCheck %s --check-prefix=BOUNDED

// The second warp makes `more` more trips than the first.
// TRIPS: undefined (barrier): gpu.barrier is reached by thread 32 but not by thread 0 of its block
// CPU: is a kernel of threads, which cannot be compiled for the CPU
// MANY: needs tile.threads to be from 1 to 1024
func.func @trips(%more: index) attributes {tile.threads = 64} {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %t = gpu.thread_id x
  %warp = arith.divui %t, %c32 : index
  %extra = arith.muli %warp, %more : index
  %end = arith.addi %c32, %extra : index
  cf.br ^test(%c1 : index)
^test(%i: index):
  gpu.barrier
  %next = arith.addi %i, %c1 : index
  %goes_on = arith.cmpi ult, %next, %end : index
  cf.cond_br %goes_on, ^test(%next : index), ^done
^done:
  return
}

// UNWRITTEN: result0 is poison {{.*}} an element that was never written
func.func @unwritten() -> f32 attributes {tile.threads = 2} {
  %shared = tile.shared : memref<f32>
  %x = memref.load %shared[] : memref<f32>
  return %x : f32
}

// ALIGNED: undefined (misaligned): tile.store does not start at a multiple of 16 bytes (in thread 0)
func.func @aligned(%offset: index) attributes {tile.threads = 1} {
  %shared = tile.shared : memref<8xf32>
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  tile.store %zeros, %shared[%offset] strides [1] {alignment = 16} : vector<4xf32>, memref<8xf32>
  return
}

// NO-KERNEL: unchecked (unsupported): gpu.thread_id runs outside a function that has tile.threads
func.func @no_kernel() -> index {
  %t = gpu.thread_id x
  return %t : index
}

// BOUNDED: {{^}}rounding
func.func @bounded(%a: f32, %b: f32, %c: f32) -> f32 attributes {tile.threads = 1} {
  %c0 = arith.constant 0 : index
  %bytes = tile.shared : memref<8xi8>
  %doubles = memref.view %bytes[%c0][] : memref<8xi8> to memref<f64>
  %halves = memref.view %bytes[%c0][] : memref<8xi8> to memref<f16>
  %singles = memref.view %bytes[%c0][] : memref<8xi8> to memref<f32>
  %part = arith.addf %a, %b : f32 // Left.
  %sum = arith.addf %part, %c : f32 // Right.
  %double = arith.extf %sum : f32 to f64
  %half = arith.truncf %sum : f32 to f16
  memref.store %double, %doubles[] : memref<f64>
  memref.store %half, %halves[] : memref<f16>
  memref.store %sum, %singles[] : memref<f32>
  %result = memref.load %singles[] : memref<f32>
  return %result : f32
}
