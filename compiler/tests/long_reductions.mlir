// RUN: tilecheck opt %s --passes 'generalize-linalg,tile-linalg{row-lanes=1024}' | FileCheck %s
// RUN: tilecheck diff %s --on cpu
// RUN: not tilecheck opt %s --passes 'generalize-linalg,tile-linalg{row-lanes=0}' 2>&1 | FileCheck %s --check-prefix BAD
// BAD: row-lanes must be from 1

// A whole row is one fold, padded to a power of two.
// CHECK-NOT: scf.for
// CHECK: tile.load {{.*}} -> tensor<4x512xi32
// CHECK: tile.reduce
func.func @row_sums(%x: memref<6x300xi32> {llvm.noalias}, %sums: memref<6xi32> {llvm.noalias}) {
  linalg.reduce { arith.addi } ins(%x : memref<6x300xi32>) outs(%sums : memref<6xi32>) dimensions = [1]
  return
}
