// RUN: tilecheck run %s --entry strided | FileCheck %s --check-prefix=STRIDED
// RUN: tilecheck opt %s | tilecheck run - --entry strided | FileCheck %s --check-prefix=STRIDED
// RUN: not tilecheck run %s --entry no_wait | FileCheck %s --check-prefix=EARLY
// RUN: not tilecheck run %s --entry no_start | FileCheck %s --check-prefix=STUCK

memref.global "private" constant @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

// STRIDED: result0 = [6, 7, 10, 11]
func.func @strided() -> memref<4xi32, 1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %slow = memref.get_global @grid : memref<3x4xi32>
  %fast = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %slow[%c1, %c2], %fast[%c0], %c4, %tag[%c0], %c4, %c2
      : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return %fast : memref<4xi32, 1>
}

// EARLY: undefined (poison)
func.func @no_wait() -> memref<i32, 1> {
  %c1 = arith.constant 1 : index
  %slow = memref.get_global @grid : memref<3x4xi32>
  %fast = memref.alloc() : memref<i32, 1>
  %tag = memref.alloc() : memref<i32>
  linalg.fill ins(%c1 : index) outs(%fast : memref<i32, 1>)
  memref.dma_start %slow[%c1, %c1], %fast[], %c1, %tag[] : memref<3x4xi32>, memref<i32, 1>, memref<i32>
  return %fast : memref<i32, 1>
}

// STUCK: undefined (deadlock)
func.func @no_start() {
  %c1 = arith.constant 1 : index
  %tag = memref.alloc() : memref<i32>
  memref.dma_wait %tag[], %c1 : memref<i32>
  return
}
