// RUN: tilecheck run %s --entry main | FileCheck %s
// RUN: tilecheck diff %s --entry main
// RUN: not tilecheck run %s --entry stride --arg 0 2>&1 | FileCheck %s --check-prefix=STEP
// RUN: not tilecheck run %s --entry stride --arg -2 2>&1 | FileCheck %s --check-prefix=STEP
// RUN: not tilecheck run %s --entry branch_on_poison 2>&1 | FileCheck %s --check-prefix=POISON

func.func @pick(%case: index) -> i32 {
  %r = scf.index_switch %case -> i32
  case 5 { %a = arith.constant 50 : i32  scf.yield %a : i32 }
  case -1 { %b = arith.constant 60 : i32  scf.yield %b : i32 }
  default { %c = arith.constant 70 : i32  scf.yield %c : i32 }
  return %r : i32
}

func.func @main() -> (i32, i32, i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %twenty = arith.constant 20 : i32
  // Seven trips of Fibonacci's recurrence, which hands one carried value to the other.
  // CHECK: result0 = [13]
  %fibonacci:2 = scf.for %i = %zero to %twenty step %three iter_args(%a = %zero, %b = %one) -> (i32, i32) : i32 {
    %sum = arith.addi %a, %b : i32
    scf.yield %b, %sum : i32, i32
  }
  // CHECK: result1 = [18]
  %last = scf.for %i = %zero to %twenty step %three iter_args(%a = %one) -> i32 : i32 { scf.yield %i : i32 }
  // CHECK: result2 = [1]
  %none = scf.for %i = %twenty to %zero step %one iter_args(%a = %one) -> i32 : i32 { scf.yield %i : i32 }
  // CHECK: result3 = [27]
  %power = scf.while (%x = %one) : (i32) -> i32 {
    %is_small = arith.cmpi slt, %x, %twenty : i32
    scf.condition(%is_small) %x : i32
  } do {
  ^bb0(%x: i32):
    %next = arith.muli %x, %three : i32
    scf.yield %next : i32
  }
  // CHECK: result4 = [3]
  %is_less = arith.cmpi slt, %power, %twenty : i32
  %chosen = scf.if %is_less -> i32 { scf.yield %one : i32 } else { scf.yield %three : i32 }
  // CHECK: result5 = [60]
  // CHECK: result6 = [70]
  %minus_one = arith.constant -1 : index
  %six = arith.constant 6 : index
  %matched = func.call @pick(%minus_one) : (index) -> i32
  %default = func.call @pick(%six) : (index) -> i32
  // CHECK: result7 = [20]
  %once = scf.execute_region -> i32 { scf.yield %twenty : i32 }
  return %fibonacci#0, %last, %none, %power, %chosen, %matched, %default, %once : i32, i32, i32, i32, i32, i32, i32, i32
}

// The step must be positive even if the loop would make no trip.
// STEP: undefined (step)
func.func @stride(%step: index) {
  %zero = arith.constant 0 : index
  scf.for %i = %zero to %zero step %step {}
  return
}

// POISON: undefined (poison)
func.func @branch_on_poison() {
  %poison = ub.poison : i1
  scf.if %poison {}
  return
}
