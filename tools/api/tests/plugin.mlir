// DEFINE: %{plugin} = --plugin "$(command -v exercise.so)"

// RUN: tilecheck opt %s %{plugin} --passes exercise 2>&1 | FileCheck %s --check-prefix=READ
// READ: func.func in builtin.module: type none, value none, 0 users, not pure
// READ: arith.constant in func.func: type i32, value 2 : i32, 1 users, pure
// READ: memref.load in scf.for: type i32, value none, 1 users, not pure

// RUN: tilecheck opt %s %{plugin} --passes 'each-function(exercise{do=reverse})' | FileCheck %s --check-prefix=REVERSED
// RUN: tilecheck diff %s %{plugin} --passes 'exercise{do=reverse}'
// REVERSED: scf.for
// REVERSED-NEXT: arith.subi
// REVERSED-NEXT: [[I:%.*]] = arith.subi
// REVERSED-NEXT: memref.load %{{.*}}[[[I]]]
// REVERSED-NOT: scf.for

// RUN: not tilecheck diff %s %{plugin} --passes 'cse,exercise{do=triple},dce' | FileCheck %s --check-prefix=BLAMED
// BLAMED: pass 2 of 3, exercise: differs

// RUN: for action in give-up erase-used move-inside no-operand bad-attribute bad-text no-text new-dialect too-late; do \
// RUN:   not tilecheck opt %s %{plugin} --passes "exercise{do=$action}"; done 2>&1 | FileCheck %s --check-prefix=MISUSE
// MISUSE: pass 'exercise' failed: 'arith.muli' is too hard
// MISUSE: failed: tc_ir_erase needs an op whose results have no uses
// MISUSE: failed: tc_ir_move needs a place outside the op that it moves
// MISUSE: failed: tc_ir_set_operand needs an operand within the root, and a value
// MISUSE: failed: expected nothing more{{.*}}, in `1 2`
// MISUSE: failed: {{.*}}$0 is not defined, in `%x = arith.addi $0, $0 : i32`
// MISUSE: failed: expected an op
// MISUSE: made an op that it does not declare
// MISUSE: uses operand 1 where its definition does not reach

// RUN: tilecheck passes %{plugin} | grep exercise
// RUN: not tilecheck opt %s %{plugin} --passes exercize 2>&1 | grep "did you mean 'exercise'"
// RUN: not tilecheck opt %s %{plugin} %{plugin} 2>&1 | grep "the name 'exercise' is taken"
// RUN: not tilecheck opt %s --plugin %s 2>&1 | grep "cannot load a plug-in"
// RUN: for command in diff fuzz reduce order; do tilecheck $command --help | grep -e --plugin; done

func.func @double(%values: memref<4xi32>) {
  %two = arith.constant 2 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %value = memref.load %values[%i] : memref<4xi32>
    %doubled = arith.muli %value, %two : i32
    memref.store %doubled, %values[%i] : memref<4xi32>
  }
  return
}
