// Each program is wrong on purpose, and is caught with the same kind in program order and under seeded schedules.
// DEFINE: %{entry} =
// DEFINE: %{run} = not tilecheck run %s --entry %{entry} --ranks 3
// DEFINE: %{match} = 2>&1 | FileCheck %s --check-prefix=%{entry}
// DEFINE: %{check} = %{run} %{match} && %{run} --schedule 1 %{match} && %{run} --schedule 2 %{match}

!w = !dist.tensor<4xi32>
!t = tensor<4xi32>

func.func private @ahead(%distance: index) -> index {
  %rank = dist.rank
  %size = dist.size
  %sum = arith.addi %rank, %distance : index
  %peer = arith.remui %sum, %size : index
  return %peer : index
}

func.func private @neighbours() -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %previous = call @ahead(%c2) : (index) -> index
  %next = call @ahead(%c1) : (index) -> index
  return %previous, %next : index, index
}

func.func private @is_first() -> i1 {
  %c0 = arith.constant 0 : index
  %rank = dist.rank
  %is_first = arith.cmpi eq, %rank, %c0 : index
  return %is_first : i1
}

func.func private @fill(%w: !w, %peer: index) {
  %ones = arith.constant dense<1> : !t
  dist.put %ones, %w [0] to %peer : !t, !w
  return
}

// In program order rank 0 has written before the others read, so only the lack of a wait is wrong.
// REDEFINE: %{entry} = missing_wait
// RUN: %{check}
// missing_wait: undefined (race): dist.{{get reads|put writes}} element 0 of arg0 of rank 0, which rank {{[0-2]}}
// missing_wait: at {{.*}} by rank {{[0-2]}}
// missing_wait: races with {{.*}} by rank {{[0-2]}}
func.func @missing_wait(%w: !w) -> !t {
  %c0 = arith.constant 0 : index
  %is_first = call @is_first() : () -> i1
  %previous, %next = call @neighbours() : () -> (index, index)
  scf.if %is_first {
    func.call @fill(%w, %c0) : (!w, index) -> ()
    dist.notify %previous signal 0
    dist.notify %next signal 0
  }
  %t = dist.get %w [0] from %c0 : !w -> !t
  return %t : !t
}

// REDEFINE: %{entry} = notify_too_early
// RUN: %{check}
// notify_too_early: undefined (race)
func.func @notify_too_early(%w: !w) -> !t {
  %previous, %next = call @neighbours() : () -> (index, index)
  dist.notify %next signal 0
  call @fill(%w, %next) : (!w, index) -> ()
  dist.wait %previous signal 0
  %t = dist.get %w [0] : !w -> !t
  return %t : !t
}

// The second notification may have come too, but only the first has been taken.
// REDEFINE: %{entry} = one_wait_for_two
// RUN: %{check}
// one_wait_for_two: undefined (race)
func.func @one_wait_for_two(%w: !w) -> !t {
  %previous, %next = call @neighbours() : () -> (index, index)
  dist.notify %next signal 0
  call @fill(%w, %next) : (!w, index) -> ()
  dist.notify %next signal 0
  dist.wait %previous signal 0
  %t = dist.get %w [0] : !w -> !t
  return %t : !t
}

// REDEFINE: %{entry} = reads_wrong_peer
// RUN: %{check}
// reads_wrong_peer: undefined (race)
func.func @reads_wrong_peer(%w: !w) -> !t {
  %rank = dist.rank
  %previous, %next = call @neighbours() : () -> (index, index)
  call @fill(%w, %rank) : (!w, index) -> ()
  dist.notify %next signal 0
  dist.wait %previous signal 0
  %t = dist.get %w [0] from %next : !w -> !t
  return %t : !t
}

// REDEFINE: %{entry} = overwrites_while_read
// RUN: %{check}
// overwrites_while_read: undefined (race)
func.func @overwrites_while_read(%w: !w) {
  %previous, %next = call @neighbours() : () -> (index, index)
  dist.barrier
  %t = dist.get %w [0] from %next : !w -> !t
  %p = dist.pointer %w : !w -> !tt.ptr<i32>
  tile.store %t, %p strides [1] : !t, !tt.ptr<i32>
  return
}

// REDEFINE: %{entry} = same_value
// RUN: %{check}
// same_value: undefined (race): dist.put writes element 0 of arg0 of rank 0, which rank {{[0-2]}} writes
func.func @same_value(%w: !w) {
  %c0 = arith.constant 0 : index
  call @fill(%w, %c0) : (!w, index) -> ()
  return
}

// REDEFINE: %{entry} = outsider_writes
// RUN: %{check}
// outsider_writes: undefined (race): {{.*}} of arg0 of rank 1
func.func @outsider_writes(%w: !w) attributes {dist.kind = "host"} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %upper = dist.domain first %c1 step %c1 count %c2
  dist.allreduce addi %w in %upper : !w
  %is_first = call @is_first() : () -> i1
  scf.if %is_first {
    func.call @fill(%w, %c1) : (!w, index) -> ()
  }
  return
}

// REDEFINE: %{entry} = waits_for_wrong_peer
// RUN: %{check}
// waits_for_wrong_peer: undefined (deadlock): rank 0 waits for ever for signal 4 from rank 1;
// waits_for_wrong_peer-SAME: rank 1 waits for signal 4 from rank 2; rank 2 waits for signal 4 from rank 0
func.func @waits_for_wrong_peer() {
  %previous, %next = call @neighbours() : () -> (index, index)
  dist.notify %next signal 4
  dist.wait %next signal 4
  return
}

// REDEFINE: %{entry} = skipped_barrier
// RUN: %{check}
// skipped_barrier: undefined (deadlock): rank 1 waits for ever for all 3 members to reach dist.barrier;
// skipped_barrier-SAME: rank 0 has ended; rank 2 waits for all 3 members to reach dist.barrier
func.func @skipped_barrier() {
  %is_first = call @is_first() : () -> i1
  scf.if %is_first {
  } else {
    dist.barrier
  }
  return
}

// REDEFINE: %{entry} = different_kinds
// RUN: %{check}
// different_kinds: undefined (collective)
// different_kinds-DAG: rank 0 is at dist.allreduce addi of arg0
// different_kinds-DAG: rank {{1|2}} is at dist.allreduce maxsi of arg0
func.func @different_kinds(%w: !w) {
  %is_first = call @is_first() : () -> i1
  scf.if %is_first {
    dist.allreduce addi %w : !w
  } else {
    dist.allreduce maxsi %w : !w
  }
  return
}

// REDEFINE: %{entry} = different_roots
// RUN: %{check}
// different_roots: undefined (collective): {{.*}} is at dist.broadcast of arg0 from rank
func.func @different_roots(%w: !w) {
  %rank = dist.rank
  dist.broadcast %w root %rank : !w
  return
}

// REDEFINE: %{entry} = different_tensors
// RUN: %{check}
// different_tensors: undefined (collective): {{.*}}rank 0 is at dist.allreduce addi of arg0
func.func @different_tensors(%a: !w, %b: !w) {
  %is_first = call @is_first() : () -> i1
  %w = arith.select %is_first, %a, %b : !w
  dist.allreduce addi %w : !w
  return
}

// REDEFINE: %{entry} = no_such_peer
// RUN: %{check}
// no_such_peer: undefined (out-of-bounds): dist.put has the peer 3, but its domain has 3 members
func.func @no_such_peer(%w: !w) {
  %size = dist.size
  call @fill(%w, %size) : (!w, index) -> ()
  return
}

// The elements are in the window, but the box runs over the end of a row.
// REDEFINE: %{entry} = box_outside
// RUN: %{check}
// box_outside: undefined (out-of-bounds): dist.get has offset 2 and size 2 in dimension 1 of arg0 of rank 0, which has 3
// box_outside: by rank 2
func.func @box_outside(%w: !dist.tensor<2x3xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %rank = dist.rank
  %t = dist.get %w [0, %rank] from %c0 : !dist.tensor<2x3xi32> -> tensor<2xi32>
  return %t : tensor<2xi32>
}

// REDEFINE: %{entry} = tile_outside
// RUN: %{check}
// tile_outside: undefined (out-of-bounds): dist.remote_load reads element 4 of arg0 of rank 1, which has 4
func.func @tile_outside(%w: !w) -> !t {
  %c1 = arith.constant 1 : index
  %t = dist.remote_load %w[%c1] strides [1] from %c1 : !w -> !t
  return %t : !t
}

// REDEFINE: %{entry} = too_few_rows
// RUN: %{check}
// too_few_rows: undefined (out-of-bounds): dist.allgather has 2 rows for 3 members
func.func @too_few_rows(%w: !w, %all: !dist.tensor<2x4xi32>) {
  dist.allgather %w into %all : !w, !dist.tensor<2x4xi32>
  return
}

// REDEFINE: %{entry} = domain_outside
// RUN: %{check}
// domain_outside: undefined (out-of-bounds): dist.domain cannot take first 1 step 2 count 2 from 3 members
func.func @domain_outside() attributes {dist.kind = "host"} {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %odd = dist.domain first %c1 step %c2 count %c2
  dist.barrier in %odd
  return
}

// REDEFINE: %{entry} = writes_remote_input
// RUN: %{check}
// writes_remote_input: undefined (direction): dist.put writes arg0 of rank {{[0-2]}}, which its task was given only as "in"
func.func @writes_remote_input(%w: !w) attributes {dist.kind = "orchestration"} {
  %previous, %next = call @neighbours() : () -> (index, index)
  dist.submit @fill(%w, %next) ["in", "in"] : (!w, index) -> ()
  return
}

func.func private @clear(%m: memref<i32>) {
  %zero = arith.constant 0 : i32
  memref.store %zero, %m[] : memref<i32>
  return
}

func.func private @clear_both(%a: memref<i32>, %b: memref<i32>) attributes {dist.kind = "group"} {
  call @clear(%a) : (memref<i32>) -> ()
  call @clear(%b) : (memref<i32>) -> ()
  return
}

// REDEFINE: %{entry} = wrapper_writes_input
// RUN: %{check}
// wrapper_writes_input: undefined (direction): memref.store writes arg1 of rank
func.func @wrapper_writes_input(%a: memref<i32>, %b: memref<i32>) attributes {dist.kind = "orchestration"} {
  dist.submit @clear_both(%a, %b) ["out", "in"] : (memref<i32>, memref<i32>) -> ()
  return
}

// REDEFINE: %{entry} = swapped_contexts
// RUN: %{check}
// swapped_contexts: undefined (context): dist.get reaches arg0 through the context of another distributed tensor
func.func @swapped_contexts(%a: !w, %b: !w) -> !t {
  %rank = dist.rank
  %context = dist.get_context %b : !w
  %t = dist.get %a [0] from %rank context %context : !w -> !t
  return %t : !t
}

// Rank 2 gives a lane that it never read, and the sum carries that to rank 0.
// REDEFINE: %{entry} = reduces_poison
// RUN: %{check}
// reduces_poison: undefined (poison): arg0[3] of rank 0 is poison (1 of 4 elements are)
func.func @reduces_poison(%w: !w) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %rank = dist.rank
  %is_last = arith.cmpi eq, %rank, %c2 : index
  scf.if %is_last {
    %t = dist.remote_load %w[%c0] strides [1] valid [3] : !w -> !t
    dist.put %t, %w [0] : !t, !w
  }
  dist.allreduce addi %w : !w
  return
}
