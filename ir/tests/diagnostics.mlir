// Each RUN line breaks the program below in one way.

// RUN: sed 's/addi %x, %one/addi %x, %nine/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=UNDEFINED --strict-whitespace --match-full-lines
//      UNDEFINED:<stdin>:[[#@LINE+33]]:27: error: %nine is not defined
// UNDEFINED-NEXT:  %added = arith.addi %x, %nine : i32
// UNDEFINED-NEXT:                          ^

// RUN: sed 's/%one : i32/%one : i64/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: <stdin>:[[#@LINE+28]]:{{[0-9]+}}: error: %x has type i32, not i64

// RUN: sed 's/%added =/%one =/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: error: %one is already defined

// RUN: sed 's/^  cf.br ^end/  cf.br ^away/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=BLOCK
// BLOCK: error: the block ^away is not defined

// RUN: sed 's/return %x/return %added/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=DOMINANCE
// DOMINANCE: error: 'func.return' uses operand 0 where its definition does not reach

// RUN: sed '/^  return/d' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=TERMINATOR
// TERMINATOR: error: 'func.func' has a block that does not end with a terminator

// RUN: sed 's/constant 1/constant 4294967296/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: error: this number does not fit in i32

// RUN: sed 's/-> i32/-> !word/' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=ALIAS
// ALIAS: error: the alias !word is not defined

// RUN: sed '$d' %s | not tilecheck opt - 2>&1 | FileCheck %s --check-prefix=CUT
// CUT: error: expected '}', but the text ends here; was it cut short?

// RUN: tilecheck opt %s
func.func @main(%x: i32, %flag: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.cond_br %flag, ^add, ^end
^add:
  %added = arith.addi %x, %one : i32
  cf.br ^end
^end:
  return %x : i32
}
