// With a step of 0, all four iterations update one element, so they must take turns.
// RUN: tilecheck opt %s --passes generalize-linalg,tile-linalg --remarks 2>&1 | FileCheck %s
// RUN: tilecheck run %s --on cpu --arg 0 | FileCheck %s --check-prefix=RESULT

// CHECK: remark: not tiled
// RESULT: result0 = [16]
func.func @doubled(%step: index) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %all = memref.alloca() : memref<8xi32>
  linalg.fill ins(%one : i32) outs(%all : memref<8xi32>)
  %view = memref.subview %all[0] [4] [%step] : memref<8xi32> to memref<4xi32, strided<[?]>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%view : memref<4xi32, strided<[?]>>) {
  ^bb0(%x: i32):
    %twice = arith.addi %x, %x : i32
    linalg.yield %twice : i32
  }
  %first = memref.load %all[%c0] : memref<8xi32>
  return %first : i32
}
