// RUN: tilecheck run %s | FileCheck %s

// CHECK: result0 = [1, 2]
!shared = !ttg.memdesc<2xi32, #ttg.shared_memory>
func.func @main() -> tensor<2xi32> {
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %shared = ttg.local_alloc %x : (tensor<2xi32>) -> !shared
  gpu.barrier
  %0 = ttg.local_load %shared : !shared -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
