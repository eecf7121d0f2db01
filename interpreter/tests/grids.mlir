// What the core finds across the programs of a grid.
// RUN: python -c "import numpy; numpy.save('%t.zeros.npy', numpy.zeros(4, 'int32'))"
// DEFINE: %{run} = tilecheck run %s --arg %t.zeros.npy --grid 3

// RUN: not %{run} --entry different_values --threads 1 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: not %{run} --entry different_values --threads 3 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: undefined (race): tt.store writes element 0 of arg0, which another program writes
// RACE-NEXT: at kernel.py:3:4 by program (1, 0, 0)
// RACE-NEXT: races with kernel.py:3:4 by program (0, 0, 0)
tt.func @different_values(%out: !tt.ptr<i32>) {
  %id = tt.get_program_id x : i32
  tt.store %out, %id : !tt.ptr<i32> loc("kernel.py":3:4)
  tt.return
}

// RUN: %{run} --entry same_value 2>&1 | FileCheck %s --check-prefix=SAME
// SAME-DAG: with the same value
// SAME-DAG: arg0 = [7, 0, 0, 0]
tt.func @same_value(%out: !tt.ptr<i32>) {
  %seven = arith.constant 7 : i32
  tt.store %out, %seven : !tt.ptr<i32>
  tt.return
}

// The second program's first write is harmless, and must not hide that its second is not.
// RUN: not tilecheck run %s --arg %t.zeros.npy --grid 2 --entry same_then_different 2>&1 | FileCheck %s --check-prefix=LATE
// LATE: undefined (race)
tt.func @same_then_different(%out: !tt.ptr<i32>) {
  %zero = arith.constant 0 : i32
  %id = tt.get_program_id x : i32
  tt.store %out, %zero : !tt.ptr<i32>
  tt.store %out, %id : !tt.ptr<i32>
  tt.return
}

// Each program waits for the last, which has not started yet, and then reads what that one published.
// RUN: %{run} --entry waits_for_a_later_program | FileCheck %s --check-prefix=WAITS
// WAITS: arg0 = [1, 42, 42, 42]
tt.func @waits_for_a_later_program(%flag: !tt.ptr<i32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %answer = arith.constant 42 : i32
  %id = tt.get_program_id x : i32
  %published = tt.addptr %flag, %three : !tt.ptr<i32>, i32
  %is_last = arith.cmpi eq, %id, %two : i32
  scf.if %is_last {
    tt.store %published, %answer : !tt.ptr<i32>
    %old = tt.atomic_rmw exch, release, gpu, %flag, %one : (!tt.ptr<i32>, i32) -> i32
  } else {
    scf.while : () -> () {
      %seen = tt.atomic_rmw add, acquire, gpu, %flag, %zero : (!tt.ptr<i32>, i32) -> i32
      %is_unset = arith.cmpi eq, %seen, %zero : i32
      scf.condition(%is_unset)
    } do {
      scf.yield
    }
    %value = tt.load %published : !tt.ptr<i32>
    %place = arith.addi %id, %one : i32
    %own = tt.addptr %flag, %place : !tt.ptr<i32>, i32
    tt.store %own, %value : !tt.ptr<i32>
  }
  tt.return
}

// RUN: sed 's/exch, release/exch, relaxed/' %s | not tilecheck run - --arg %t.zeros.npy --grid 3 --entry waits_for_a_later_program 2>&1 | FileCheck %s --check-prefix=RELAXED
// RELAXED: undefined (race): tt.load reads element 3 of arg0

// RUN: not tilecheck run %s --arg %t.zeros.npy --grid 2 --entry waits_for_a_later_program 2>&1 | FileCheck %s --check-prefix=DEADLOCK
// DEADLOCK: undefined (deadlock)

// An atomic that changes nothing, many times over, is no deadlock.
// RUN: %{run} --entry idle_but_finite | FileCheck %s --check-prefix=IDLE
// IDLE: arg0 = [0, 0, 0, 0]
tt.func @idle_but_finite(%top: !tt.ptr<i32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %many = arith.constant 1000 : i32
  scf.for %i = %zero to %many step %one : i32 {
    %old = tt.atomic_rmw max, acq_rel, gpu, %top, %zero : (!tt.ptr<i32>, i32) -> i32
  }
  tt.return
}

// RUN: not %{run} --entry wraps 2>&1 | FileCheck %s --check-prefix=WRAPS
// WRAPS: undefined (out-of-bounds): {{.*}} its offset overflowed 32 bits
// WRAPS: wrapped at kernel.py:9:2
tt.func @wraps(%out: !tt.ptr<i32>) {
  %large = arith.constant 1500000000 : i32
  %two = arith.constant 2 : i32
  %offset = arith.muli %large, %two : i32 loc("kernel.py":9:2)
  %place = tt.addptr %out, %offset : !tt.ptr<i32>, i32
  tt.store %place, %two : !tt.ptr<i32>
  tt.return
}

// An offset as large as the gap between buffers is still out of bounds.
// RUN: not %{run} --arg %t.zeros.npy --entry lands_in_a_neighbour 2>&1 | FileCheck %s --check-prefix=NEIGHBOUR
// NEIGHBOUR: undefined (out-of-bounds)
tt.func @lands_in_a_neighbour(%first: !tt.ptr<i32>, %second: !tt.ptr<i32>) {
  %four = arith.constant 4 : i64
  %from = tt.ptr_to_int %first : !tt.ptr<i32> -> i64
  %to = tt.ptr_to_int %second : !tt.ptr<i32> -> i64
  %bytes = arith.subi %to, %from : i64
  %gap = arith.divsi %bytes, %four : i64
  %place = tt.addptr %first, %gap : !tt.ptr<i32>, i64
  %value = tt.load %place : !tt.ptr<i32>
  tt.return
}

// RUN: not %{run} --entry misaligned 2>&1 | FileCheck %s --check-prefix=MISALIGNED
// MISALIGNED: undefined (misaligned): tt.load reads 4 bytes at byte 1
tt.func @misaligned(%in: !tt.ptr<i32>) {
  %one = arith.constant 1 : i32
  %bytes = tt.bitcast %in : !tt.ptr<i32> -> !tt.ptr<i8>
  %second = tt.addptr %bytes, %one : !tt.ptr<i8>, i32
  %words = tt.bitcast %second : !tt.ptr<i8> -> !tt.ptr<i32>
  %value = tt.load %words : !tt.ptr<i32>
  tt.return
}

// RUN: not tilecheck run %s --entry promises --arg 24 2>&1 | FileCheck %s --check-prefix=PROMISE
// PROMISE: undefined (promise): {{.*}} a multiple of 16, but it is 24
tt.func @promises(%n: i32 {tt.divisibility = 16 : i32}) {
  tt.return
}
