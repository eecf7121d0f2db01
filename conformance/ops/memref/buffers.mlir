// RUN: tilecheck run %s --entry lifetimes --arg 2 | FileCheck %s --check-prefix=LIFETIMES
// RUN: tilecheck run %s --entry globals | FileCheck %s --check-prefix=GLOBALS
// RUN: tilecheck run %s --entry atomics | FileCheck %s --check-prefix=ATOMICS
// RUN: tilecheck run %s --entry vectors | FileCheck %s --check-prefix=VECTORS

// LIFETIMES: result0 = [7, 7, 9]
func.func @lifetimes(%n: index) -> memref<3xi32> {
  %seven = arith.constant 7 : i32
  %small = memref.alloc(%n) {alignment = 64} : memref<?xi32>
  %nine = memref.alloca_scope -> (i32) {
    %scratch = memref.alloca() : memref<2xi32, strided<[3], offset: 1>>
    linalg.fill ins(%seven : i32) outs(%scratch : memref<2xi32, strided<[3], offset: 1>>)
    memref.copy %scratch, %small : memref<2xi32, strided<[3], offset: 1>> to memref<?xi32>
    %value = arith.constant 9 : i32
    memref.alloca_scope.return %value : i32
  }
  %grown = memref.realloc %small : memref<?xi32> to memref<3xi32>
  %spare = memref.alloc() : memref<3xi32>
  %pair:2 = memref.distinct_objects %grown, %spare : memref<3xi32>, memref<3xi32>
  memref.store %nine, %pair#0[%n] : memref<3xi32>
  memref.dealloc %spare : memref<3xi32>
  return %grown : memref<3xi32>
}

memref.global "private" @counter : memref<i32> = dense<5>
memref.global @scratch : memref<i32> = uninitialized

func.func @double() {
  %counter = memref.get_global @counter : memref<i32>
  %old = memref.load %counter[] : memref<i32>
  %new = arith.addi %old, %old : i32
  memref.store %new, %counter[] : memref<i32>
  return
}

// GLOBALS: result0 = [20]
func.func @globals() -> memref<i32> {
  call @double() : () -> ()
  call @double() : () -> ()
  %counter = memref.get_global @counter : memref<i32>
  %scratch = memref.get_global @scratch : memref<i32>
  memref.copy %counter, %scratch : memref<i32> to memref<i32>
  return %scratch : memref<i32>
}

// ATOMICS: result0 = [5, 2, 2, -3, 9, -3]
func.func @atomics() -> tensor<6xi32> {
  %cell = memref.get_global @counter : memref<i32>
  %x = arith.constant -3 : i32
  %0 = memref.atomic_rmw addi %x, %cell[] : (i32, memref<i32>) -> i32
  %1 = memref.atomic_rmw maxs %x, %cell[] : (i32, memref<i32>) -> i32
  %2 = memref.atomic_rmw maxu %x, %cell[] : (i32, memref<i32>) -> i32
  %3 = memref.generic_atomic_rmw %cell[] : memref<i32> {
  ^bb0(%old: i32):
    %square = arith.muli %old, %old : i32
    memref.atomic_yield %square : i32
  }
  %4 = memref.atomic_rmw assign %x, %cell[] : (i32, memref<i32>) -> i32
  %5 = memref.load %cell[] : memref<i32>
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5 : tensor<6xi32>
  return %all : tensor<6xi32>
}

// VECTORS: result0 = [1, 2, 3]
func.func @vectors() -> vector<3xf32> {
  %c1 = arith.constant 1 : index
  %row = arith.constant dense<[1.0, 2.0, 3.0]> : vector<3xf32>
  %from = memref.alloca() : memref<2xvector<3xf32>>
  %to = memref.alloca() : memref<2xvector<3xf32>>
  memref.store %row, %from[%c1] : memref<2xvector<3xf32>>
  memref.copy %from, %to : memref<2xvector<3xf32>> to memref<2xvector<3xf32>>
  %0 = memref.load %to[%c1] : memref<2xvector<3xf32>>
  return %0 : vector<3xf32>
}
