// RUN: tilecheck run %s --entry factorial --arg 10 | FileCheck %s --check-prefix=FACTORIAL
// FACTORIAL: result0 = {{\[?}}3628800
func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %is_last = arith.cmpi eq, %n, %one : i64
  %product = scf.if %is_last -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @factorial(%less) : (i64) -> i64
    %whole = arith.muli %n, %rest : i64
    scf.yield %whole : i64
  }
  func.return %product : i64
}

// RUN: not tilecheck run %s --entry factorial --arg 0 2>&1 | FileCheck %s --check-prefix=ENDLESS
// ENDLESS: unchecked{{.*}}deeper than the limit

func.func private @elsewhere() -> i32

// RUN: not tilecheck run %s --entry calls_out 2>&1 | FileCheck %s --check-prefix=EXTERNAL
// EXTERNAL: unchecked{{.*}}@elsewhere, which has no body
func.func @calls_out() -> i32 {
  %0 = func.call @elsewhere() : () -> i32
  func.return %0 : i32
}
