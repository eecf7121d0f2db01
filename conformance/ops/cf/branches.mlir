// RUN: tilecheck run %s --entry gcd --arg 84 --arg 30 | FileCheck %s --check-prefix=GCD
// RUN: not tilecheck run %s --entry gcd --arg 0 --arg 30 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: tilecheck run %s --entry choose --arg -3 | FileCheck %s --check-prefix=CASE
// RUN: tilecheck run %s --entry choose --arg 8 | FileCheck %s --check-prefix=DEFAULT

// GCD: result0 = [6]
// ASSERT: undefined (assert): {{.*}}needs a positive number
func.func @gcd(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %is_positive = arith.cmpi sgt, %x, %zero : i32
  cf.assert %is_positive, "needs a positive number"
  cf.br ^test(%x, %y : i32, i32)
^divide:
  %remainder = arith.remsi %a, %b : i32
  cf.br ^test(%b, %remainder : i32, i32)
^test(%a: i32, %b: i32):
  %is_done = arith.cmpi eq, %b, %zero : i32
  cf.cond_br %is_done, ^end(%a : i32), ^divide
^end(%result: i32):
  return %result : i32
}

// CASE: result0 = [20]
// DEFAULT: result0 = [8]
func.func @choose(%flag: i8) -> i8 {
  %ten = arith.constant 10 : i8
  %twenty = arith.constant 20 : i8
  cf.switch %flag : i8, [default: ^end(%flag : i8), 4: ^end(%ten : i8), -3: ^end(%twenty : i8)]
^end(%result: i8):
  return %result : i8
}
