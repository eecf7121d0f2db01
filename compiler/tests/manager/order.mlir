// RUN: rm -rf %t && mkdir -p %t/large %t/small %t/no_calls
// RUN: cp %s %t/large/program.mlir
// RUN: grep -v '^//' %s > %t/small/program.mlir
// RUN: echo 'func.func @main(%%x: i32) -> i32 { return %%x : i32 }' > %t/no_calls/program.mlir
// RUN: for case in %t/*; do echo '{"entry": "main", "args": [3]}' > $case/case.json; done

// RUN: not faulty_tilecheck order --passes cse,inline,dce,claims-to-need-nothing --cases %t | FileCheck %s
// RUN: not faulty_tilecheck order claims-to-need-nothing inline --passes cse,inline,dce,claims-to-need-nothing --cases %t | FileCheck %s
// CHECK: claims-to-need-nothing (pass 4) cannot move before inline (pass 2)
// CHECK-NEXT: smallest case: {{.*}}/small
// CHECK-NEXT: why: the compiler stopped
// CHECK-NEXT: undeclared: no pass declares this dependency

// RUN: faulty_tilecheck order claims-to-need-nothing dce --passes inline,dce,claims-to-need-nothing --cases %t | FileCheck %s --check-prefix=FREE
// FREE: no objection
// FREE-NEXT: cases tried: 3

// RUN: faulty_tilecheck order --passes claims-to-need-nothing,inline --cases %t | FileCheck %s --check-prefix=BROKEN
// BROKEN: cases tried: 1; passed over, as they fail without the move too: 2

func.func @main(%x: i32) -> i32 {
  %y = call @double(%x) : (i32) -> i32
  return %y : i32
}

func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
