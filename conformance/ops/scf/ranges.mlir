// RUN: tilecheck run %s --entry main | FileCheck %s

func.func @main() -> (i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %hundred = arith.constant 100 : i8
  %largest = arith.constant 127 : i8
  %high = arith.constant 250 : i8
  // 0, 100 and 200, which is -56.
  // CHECK: result0 = [-56]
  %unsigned = scf.for unsigned %i = %zero to %high step %hundred iter_args(%a = %one) -> i8 : i8 { scf.yield %i : i8 }
  // The loop ends where its next index would not fit.
  // CHECK: result1 = [100]
  %signed = scf.for %i = %zero to %largest step %hundred iter_args(%a = %one) -> i8 : i8 { scf.yield %i : i8 }
  // CHECK: result2 = [100]
  %branched = scf.execute_region -> i8 {
    cf.br ^end(%hundred : i8)
  ^end(%x: i8):
    scf.yield %x : i8
  }
  return %unsigned, %signed, %branched : i8, i8, i8
}
