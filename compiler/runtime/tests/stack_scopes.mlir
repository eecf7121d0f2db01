// Each entry takes a megabyte of stack a thousand times, which fits only if every scope gives its buffer back.
// RUN: for entry in iteration callee scope single_iteration; do \
// RUN:   tilecheck run %s --entry $entry --on cpu --arg 250000 | FileCheck %s || exit 1; done
// CHECK: result0 = [1000]

func.func private @through_stack(%count: i32, %size: index) -> i32 {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloca(%size) : memref<?xi32>
  %place = arith.index_cast %count : i32 to index
  memref.store %count, %buffer[%c0] : memref<?xi32>
  memref.store %count, %buffer[%place] : memref<?xi32>
  %kept = memref.load %buffer[%c0] : memref<?xi32>
  return %kept : i32
}

func.func @iteration(%size: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %end = arith.constant 1000 : i32
  %total = scf.for %i = %zero to %end step %one iter_args(%count = %zero) -> i32 : i32 {
    %same = func.call @through_stack(%count, %size) : (i32, index) -> i32
    %next = arith.addi %same, %one : i32
    scf.yield %next : i32
  }
  return %total : i32
}

func.func @callee(%size: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %end = arith.constant 1000 : i32
  %total = scf.while (%count = %zero) : (i32) -> i32 {
    %same = func.call @through_stack(%count, %size) : (i32, index) -> i32
    %next = arith.addi %same, %one : i32
    %goes_on = arith.cmpi slt, %next, %end : i32
    scf.condition(%goes_on) %next : i32
  } do {
  ^bb0(%count: i32):
    scf.yield %count : i32
  }
  return %total : i32
}

func.func @scope(%size: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %end = arith.constant 1000 : i32
  %total = scf.while (%count = %zero) : (i32) -> i32 {
    %same = memref.alloca_scope -> (i32) {
      %buffer = memref.alloca(%size) : memref<?xi32>
      %place = arith.index_cast %count : i32 to index
      memref.store %count, %buffer[%c0] : memref<?xi32>
      memref.store %count, %buffer[%place] : memref<?xi32>
      %kept = memref.load %buffer[%c0] : memref<?xi32>
      memref.alloca_scope.return %kept : i32
    }
    %next = arith.addi %same, %one : i32
    %goes_on = arith.cmpi slt, %next, %end : i32
    scf.condition(%goes_on) %next : i32
  } do {
  ^bb0(%count: i32):
    scf.yield %count : i32
  }
  return %total : i32
}

func.func @single_iteration(%size: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %end = arith.constant 1000 : i32
  %total = scf.while (%count = %zero) : (i32) -> i32 {
    %same = scf.for %i = %c0 to %c1 step %c1 iter_args(%unused = %zero) -> i32 {
      %kept = func.call @through_stack(%count, %size) : (i32, index) -> i32
      scf.yield %kept : i32
    }
    %next = arith.addi %same, %one : i32
    %goes_on = arith.cmpi slt, %next, %end : i32
    scf.condition(%goes_on) %next : i32
  } do {
  ^bb0(%count: i32):
    scf.yield %count : i32
  }
  return %total : i32
}
