// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=decline}' 2>&1 | FileCheck %s --check-prefix=LEFT
// LEFT: conversion.mlir:{{[0-9]+}}:10: unchecked: pass 'apply' failed: 'arith.addi' cannot be compiled

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=build_then_decline}' 2>&1 | FileCheck %s --check-prefix=BUILT
// BUILT: 'arith.addi' was not converted by rule build_then_decline, which changed the IR all the same

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=edit_then_decline}' 2>&1 | FileCheck %s --check-prefix=EDITED
// EDITED: rule edit_then_decline, which changed the IR all the same

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=rewire_user_then_decline}' 2>&1 | FileCheck %s --check-prefix=REWIRED
// REWIRED: rule rewire_user_then_decline, which changed the IR all the same

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=erase_in_use}' 2>&1 | FileCheck %s --check-prefix=ERASED
// ERASED: was erased by rule erase_in_use but still has a user
// ERASED-NEXT: op: {{.*}}arith.addi %a, %b
// ERASED-NEXT: user: {{.*}}arith.muli %sum, %b

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=replace_with_nothing}' 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: has 1 results, but rule replace_with_nothing replaced it with 0 values

// RUN: not faulty_tilecheck opt %s --passes 'apply{rule=make_again}' 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: is made again and again by rule make_again

// RUN: faulty_tilecheck opt %s --passes widen | FileCheck %s --check-prefix=WIDE
// WIDE: func.func @sum(%[[A:.*]]: i64, %[[B:.*]]: i64) -> i64
// WIDE-DAG: %[[SUM:.*]] = arith.addi %[[A]], %[[B]] : i64
// WIDE-DAG: %[[NARROW_B:.*]] = arith.trunci %[[B]]
// WIDE-DAG: %[[NARROW_SUM:.*]] = arith.trunci %[[SUM]]
// WIDE: %[[PRODUCT:.*]] = arith.muli %[[NARROW_SUM]], %[[NARROW_B]] : i32
// WIDE-NEXT: %[[RESULT:.*]] = arith.extsi %[[PRODUCT]]
// WIDE-NEXT: return %[[RESULT]] : i64

// RUN: not faulty_tilecheck opt %s --passes 'widen{materialize=false}' 2>&1 | FileCheck %s --check-prefix=GAP
// GAP: 'arith.muli' needs the type i32, which nothing makes from i64

func.func @sum(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %product = arith.muli %sum, %b : i32
  return %product : i32
}
