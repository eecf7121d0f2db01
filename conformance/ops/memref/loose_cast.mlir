// RUN: tilecheck run %s --entry sliced | FileCheck %s
// RUN: not tilecheck run %s --entry copied | FileCheck %s --check-prefix=SHAPE

// The cast hides a gap between the rows. A subview still sees it, but a copy need not.
// CHECK: result0 = [4]
// SHAPE: undefined (shape): memref.cast
memref.global constant @numbers : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @sliced() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = memref.get_global @numbers : memref<2x3xi32>
  %0 = memref.subview %all[0, 0] [2, %c1] [1, 1] : memref<2x3xi32> to memref<2x?xi32, strided<[3, 1]>>
  %1 = memref.cast %0 : memref<2x?xi32, strided<[3, 1]>> to memref<2x?xi32>
  %2 = memref.subview %1[0, 0] [2, 1] [1, 1] : memref<2x?xi32> to memref<2x1xi32, strided<[?, 1]>>
  %3 = memref.load %2[%c1, %c0] : memref<2x1xi32, strided<[?, 1]>>
  return %3 : i32
}

func.func @copied() {
  %c1 = arith.constant 1 : index
  %all = memref.get_global @numbers : memref<2x3xi32>
  %0 = memref.subview %all[0, 0] [2, %c1] [1, 1] : memref<2x3xi32> to memref<2x?xi32, strided<[3, 1]>>
  %1 = memref.cast %0 : memref<2x?xi32, strided<[3, 1]>> to memref<2x?xi32>
  %2 = memref.alloca(%c1) : memref<2x?xi32>
  memref.copy %1, %2 : memref<2x?xi32> to memref<2x?xi32>
  return
}
