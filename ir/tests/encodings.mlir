// RUN: tilecheck opt %s > %t.plain && FileCheck %s < %t.plain
// RUN: (printf '\xEF\xBB\xBF'; cat %s) | tilecheck opt - | cmp - %t.plain
// RUN: sed 's/$/\r/' %s | tilecheck opt - | cmp - %t.plain
// RUN: sed 's/  */\t/g' %s | sed 's|^//.-----|// -----|' | tilecheck opt - | cmp - %t.plain

// RUN: printf 'ML\xEFR\x0D' | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=BYTECODE
// BYTECODE: this is MLIR bytecode; convert it to text with: mlir-opt
// RUN: printf 'm\0o\0' | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: If it is UTF-16, save it as UTF-8

// CHECK: func.func @"gr\C3\B6\C3\9Fe"(%arg0: i32) -> i32
!word = i32
func.func @größe(%länge: !word) -> !word {
  return %länge : !word
}

// -----

// Each part has its own aliases and symbols.
// CHECK: func.func @"gr\C3\B6\C3\9Fe"(%arg0: i64) -> i64
!word = i64
func.func @"größe"(%x: !word) -> !word {
  return %x : !word
}
