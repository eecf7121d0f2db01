// The corners of the race check: writes of one value, parallel loops inside programs, and globals.
// RUN: python -c "import numpy; numpy.save('%t.zeros.npy', numpy.zeros(2, 'int32'))"
// DEFINE: %{run} = tilecheck run %s --arg %t.zeros.npy --grid 2

// Both programs write 7, but what the first one read before depends on which is faster.
// RUN: not %{run} --entry same_value_after_a_read 2>&1 | FileCheck %s --check-prefix=WRITES
// WRITES: undefined (race): memref.store writes element 0 of arg0
func.func @same_value_after_a_read(%out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %id = tile.program_id 0
  %is_first = arith.cmpi eq, %id, %zero : i32
  scf.if %is_first {
    %old = memref.load %out[%c0] : memref<2xi32>
    memref.store %old, %out[%c1] : memref<2xi32>
  }
  memref.store %seven, %out[%c0] : memref<2xi32>
  return
}

// The second program may read the 0 that the first writes on its way to 7.
// RUN: not %{run} --entry same_value_after_another 2>&1 | FileCheck %s --check-prefix=WRITES
func.func @same_value_after_another(%out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %id = tile.program_id 0
  %is_first = arith.cmpi eq, %id, %zero : i32
  scf.if %is_first {
    memref.store %zero, %out[%c0] : memref<2xi32>
    memref.store %seven, %out[%c0] : memref<2xi32>
  } else {
    memref.store %seven, %out[%c0] : memref<2xi32>
    %seen = memref.load %out[%c0] : memref<2xi32>
    memref.store %seen, %out[%c1] : memref<2xi32>
  }
  return
}

// RUN: not %{run} --entry zero_after_poison 2>&1 | FileCheck %s --check-prefix=WRITES
func.func @zero_after_poison(%out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %poison = ub.poison : i32
  %id = tile.program_id 0
  %is_first = arith.cmpi eq, %id, %zero : i32
  %value = arith.select %is_first, %poison, %zero : i32
  memref.store %value, %out[%c0] : memref<2xi32>
  return
}

// A read that comes before all the writes of one value does not race with them.
// RUN: tilecheck run %s --arg %t.zeros.npy --entry same_value_after_an_ordered_read | FileCheck %s --check-prefix=ORDERED
// ORDERED: arg0 = [7, 0]
func.func @same_value_after_an_ordered_read(%out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  scf.forall (%i) in (2) { %old = memref.load %out[%c0] : memref<2xi32> }
  scf.forall (%i) in (3) { memref.store %seven, %out[%c0] : memref<2xi32> }
  return
}

// Each program adds 1 to element 1 in a parallel loop. An atomic on element 0 hands over from one to the next.
// RUN: %{run} --entry ordered_around_parallel_loops | FileCheck %s --check-prefix=HANDED
// HANDED: arg0 = [2, 2]
func.func @ordered_around_parallel_loops(%out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %id = tile.program_id 0
  scf.while : () -> () {
    %turn = memref.atomic_rmw addi %zero, %out[%c0] : (i32, memref<2xi32>) -> i32
    %is_early = arith.cmpi ne, %turn, %id : i32
    scf.condition(%is_early)
  } do {
    scf.yield
  }
  scf.forall (%i) in (1) {
    %old = memref.load %out[%c1] : memref<2xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %out[%c1] : memref<2xi32>
  }
  %ended = memref.atomic_rmw addi %one, %out[%c0] : (i32, memref<2xi32>) -> i32
  return
}

// Those loops must not end the first look at the grid early, or the race of the later programs would go unseen.
// RUN: not tilecheck run %s --arg %t.zeros.npy --arg %t.zeros.npy --grid 4 --entry races_later 2>&1 | FileCheck %s --check-prefix=LATER
// LATER: undefined (race): memref.store writes element 0 of arg1
func.func @races_later(%turns: memref<2xi32>, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2 : i32
  call @ordered_around_parallel_loops(%turns) : (memref<2xi32>) -> ()
  %id = tile.program_id 0
  %is_late = arith.cmpi sge, %id, %two : i32
  scf.if %is_late { memref.store %id, %out[%c0] : memref<2xi32> }
  return
}

// RUN: sed '/%%ended =/d; s/cmpi ne, %%turn, %%id/cmpi ne, %%turn, %%zero/' %s > %t.unordered.mlir
// RUN: not tilecheck run %t.unordered.mlir --arg %t.zeros.npy --grid 2 --entry ordered_around_parallel_loops 2>&1 | FileCheck %s --check-prefix=UNORDERED
// UNORDERED: undefined (race): memref.load reads element 1 of arg0, which another program writes

// RUN: not %{run} --entry shares_a_global 2>&1 | FileCheck %s --check-prefix=GLOBAL
// GLOBAL: undefined (race): memref.store writes element 0 of the buffer made at {{.*}}, which another program writes
memref.global "private" @last : memref<i32> = dense<5>
func.func @shares_a_global(%out: memref<2xi32>) {
  %id = tile.program_id 0
  %last = memref.get_global @last : memref<i32>
  memref.store %id, %last[] : memref<i32>
  return
}

// A structured op moves on from point to point, though no value shows it, so its idle atomics are no deadlock.
// RUN: %{run} --entry idle_at_every_point | FileCheck %s --check-prefix=IDLE
// IDLE: arg0 = [0, 0]
func.func @idle_at_every_point(%top: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0> : tensor<100xi32>
  %olds = linalg.map ins(%zeros : tensor<100xi32>) outs(%zeros : tensor<100xi32>) (%x: i32) {
    %old = memref.atomic_rmw maxs %x, %top[%c0] : (i32, memref<2xi32>) -> i32
    linalg.yield %old : i32
  }
  return
}

// RUN: not tilecheck run %s --arg %t.zeros.npy --entry zero_after_poison_in_threads 2>&1 | FileCheck %s --check-prefix=WRITES
func.func @zero_after_poison_in_threads(%out: memref<2xi32>) attributes {tile.threads = 2} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %poison = ub.poison : i32
  %id = gpu.thread_id x
  %is_first = arith.cmpi eq, %id, %c0 : index
  %value = arith.select %is_first, %poison, %zero : i32
  memref.store %value, %out[%c0] : memref<2xi32>
  return
}

// A release covers its own write, so the program that takes the last ticket may reset the counter. No other may.
// RUN: %{run} --arg 1 --entry resets_the_counter | FileCheck %s --check-prefix=IDLE
// RUN: not %{run} --arg 0 --entry resets_the_counter 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: undefined (race): tt.atomic_rmw atomically reads element 0 of arg0, which another program writes
tt.func @resets_the_counter(%counter: !tt.ptr<i32>, %chosen: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %ticket = tt.atomic_rmw add, acq_rel, gpu, %counter, %one : (!tt.ptr<i32>, i32) -> i32
  %is_chosen = arith.cmpi eq, %ticket, %chosen : i32
  scf.if %is_chosen { tt.store %counter, %zero : !tt.ptr<i32> }
  tt.return
}
