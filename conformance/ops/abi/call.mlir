// RUN: not tilecheck run %s 2>&1 | FileCheck %s

// The checker makes this op to call a lowered function, as the cases in llvm/ have it do. No text may hold one.
// CHECK: error: {{.*}}is made by the checker
llvm.func @lowered() {
  llvm.return
}

func.func @main() {
  "abi.call"() {callee = @lowered} : () -> ()
  return
}
