// iota.npy holds the i32 numbers from 0 to 15.
// RUN: tilecheck run %s --entry handover --grid 2 --arg %S/iota.npy --arg 9 | FileCheck %s
// RUN: not tilecheck run %s --entry handover --grid 2 --arg %S/iota.npy --arg 8 | FileCheck %s --check-prefix=NEVER
// RUN: tilecheck run %s --entry quotient --arg 1 --arg 8 | FileCheck %s --check-prefix=QUOTIENT
// NEVER: undefined (deadlock)

// The first program waits for the second's flag, and copies it.
// CHECK: arg0 = [9, 9, 2,
tt.func @handover(%flag: !tt.ptr<i32>, %awaited: i32) {
  tt.grid_dependency_wait
  %one = arith.constant 1 : i32
  %nine = arith.constant 9 : i32
  %program = tt.get_program_id x : i32
  %is_second = arith.cmpi eq, %program, %one : i32
  scf.if %is_second {
    tt.atomic_store release, gpu, %flag, %nine : !tt.ptr<i32>
  } else {
    %came = tt.atomic_poll acquire, gpu, %flag, %awaited : !tt.ptr<i32>, i32 -> i1
    %seen = tt.atomic_load relaxed, gpu, %flag : (!tt.ptr<i32>) -> i32
    %next = tt.addptr %flag, %one : !tt.ptr<i32>, i32
    tt.store %next, %seen : !tt.ptr<i32>
  }
  tt.grid_dependency_launch_dependents
  tt.return
}

// QUOTIENT: result0 = [0.125]
func.func @quotient(%a: f32, %b: f32) -> f32 {
  %0 = tt.approx_divf %a, %b : f32
  return %0 : f32
}
