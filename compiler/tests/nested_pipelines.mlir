// RUN: tilecheck opt %s --passes 'each-function{unless=frozen}(canonicalize)' | FileCheck %s --check-prefix=EACH
// RUN: tilecheck opt %s --passes 'fixed-point(cse,canonicalize)' | FileCheck %s --check-prefix=FIXED
// RUN: tilecheck opt %s --passes 'if-distributed(canonicalize)' | FileCheck %s --check-prefix=PLAIN
// RUN: tilecheck diff %s --entry main --arg 5 --passes 'fixed-point(cse,canonicalize)' --exact

// The two products become alike only once the first round has folded the zero away.
// EACH-LABEL: @main
// EACH-COUNT-2: arith.muli
// FIXED-LABEL: @main
// FIXED: arith.muli
// FIXED-NOT: arith.muli
// PLAIN-LABEL: @main
// PLAIN: arith.addi
func.func @main(%a: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  %first = arith.muli %same, %a : i32
  %second = arith.muli %a, %a : i32
  return %first, %second : i32, i32
}

// EACH-NOT: arith.addi
// EACH-LABEL: @frozen
// EACH: arith.addi
// FIXED-LABEL: @frozen
// FIXED-NOT: arith.addi
func.func @frozen(%a: i32) -> i32 attributes {frozen} {
  %zero = arith.constant 0 : i32
  %same = arith.addi %a, %zero : i32
  return %same : i32
}
