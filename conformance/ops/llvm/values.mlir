// RUN: tilecheck run %s --entry members | FileCheck %s --check-prefix=MEMBERS
// RUN: tilecheck run %s --entry steps | FileCheck %s --check-prefix=STEPS
// RUN: tilecheck run %s --entry frozen | FileCheck %s --check-prefix=FROZEN
// RUN: not tilecheck run %s --entry unset | FileCheck %s --check-prefix=UNSET
// RUN: tilecheck run %s --entry count_down --arg 3 | FileCheck %s --check-prefix=COUNT
// RUN: not tilecheck run %s --entry count_down --arg -1 | FileCheck %s --check-prefix=UNREACHABLE

!pair = !llvm.struct<(i32, array<2 x vector<2xi32>>)>

// MEMBERS: result0 = [9, 0, 1]
// MEMBERS: result1 = [9]
func.func @members() -> (vector<3xi32>, i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %nine = llvm.mlir.constant(9 : i32) : i32
  %zeros = llvm.mlir.zero : vector<2xi32>
  %ones = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xi32>
  %changed = llvm.insertelement %nine, %zeros[%one : i32] : vector<2xi32>
  %empty = llvm.mlir.undef : !pair
  %filled = llvm.insertvalue %changed, %empty[1, 1] : !pair
  %member = llvm.extractvalue %filled[1, 1] : !pair
  %0 = llvm.shufflevector %member, %ones [1, 0, 3] : vector<2xi32>
  %1 = llvm.extractelement %member[%one : i32] : vector<2xi32>
  return %0, %1 : vector<3xi32>, i32
}

// STEPS: result0 = [0, 1, 2]
func.func @steps() -> vector<3xi8> {
  %0 = llvm.intr.stepvector : vector<3xi8>
  return %0 : vector<3xi8>
}

// FROZEN: result0 = [0]
func.func @frozen() -> i32 {
  %poison = llvm.mlir.poison : i32
  %any = llvm.freeze %poison : i32
  %zero = llvm.mlir.zero : i32
  %0 = llvm.and %any, %zero : i32
  return %0 : i32
}

// UNSET: undefined (poison)
func.func @unset() -> i32 {
  %empty = llvm.mlir.undef : !pair
  %0 = llvm.extractvalue %empty[0] : !pair
  return %0 : i32
}

// COUNT: result0 = [6]
// UNREACHABLE: undefined (unreachable)
llvm.func @count_down(%start: i32) -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %is_negative = llvm.icmp "slt" %start, %zero : i32
  llvm.cond_br %is_negative, ^never, ^test(%start, %zero : i32, i32)
^test(%left: i32, %sum: i32):
  llvm.switch %left : i32, ^step [
    0: ^end(%sum : i32)
  ]
^step:
  %next = llvm.sub %left, %one : i32
  %more = llvm.add %sum, %left : i32
  llvm.br ^test(%next, %more : i32, i32)
^never:
  llvm.unreachable
^end(%result: i32):
  llvm.return %result : i32
}
