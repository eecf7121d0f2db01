// iota.npy holds the i32 numbers from 0 to 15.
// RUN: tilecheck run %s --entry accesses --arg %S/iota.npy --arg 0 | FileCheck %s
// RUN: tilecheck opt %s | tilecheck run - --entry accesses --arg %S/iota.npy --arg 0 | FileCheck %s
// RUN: sed 's/: !tt.ptr<i32> -> !four/: !four/' %s | tilecheck run - --entry accesses --arg %S/iota.npy --arg 0 | FileCheck %s
// RUN: not tilecheck run %s --entry accesses --arg %S/iota.npy --arg -1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: tilecheck run %s --entry copy --arg %S/iota.npy | FileCheck %s --check-prefix=COPY
// RUN: sed '/amdg.async_wait/d' %s | not tilecheck run - --entry copy --arg %S/iota.npy | FileCheck %s --check-prefix=RACE
// RUN: sed 's/num_inst = 0/num_inst = 2/' %s | not tilecheck run - --entry copy --arg %S/iota.npy | FileCheck %s --check-prefix=COUNTED
// NEGATIVE: undefined (out-of-bounds): amdg.buffer_load has the byte offset -4
// RACE: undefined (race): {{.*}}amdg.buffer_load_to_local is still writing
// COUNTED: unchecked

!four = tensor<4xi32>

// The base is element 4, so that an offset of -1 would be within the array. The masked lane loads 0.
// CHECK: arg0 = [4, 5, 6, 0, 8, 10, 12, 7, 4, 5, 6, 0, 12, 13, 14, 15]
tt.func @accesses(%x: !tt.ptr<i32>, %shift: i32) {
  %four = arith.constant 4 : i32
  %mask = arith.constant dense<[true, true, true, false]> : tensor<4xi1>
  %range = tt.make_range {start = 0 : i32, end = 4 : i32} : !four
  %later = tt.make_range {start = 8 : i32, end = 12 : i32} : !four
  %shifts = tt.splat %shift : i32 -> !four
  %offsets = arith.addi %range, %shifts : !four
  %base = tt.addptr %x, %four : !tt.ptr<i32>, i32
  %loaded = amdg.buffer_load %base[%offsets], %mask {contiguity = 4 : i32} : !tt.ptr<i32> -> !four
  amdg.buffer_store %loaded, %x[%range] cacheModifier = cg stride = %four : !tt.ptr<i32> -> !four
  %old = amdg.buffer_atomic_rmw add, relaxed, gpu, %loaded, %base[%range], %mask : !tt.ptr<i32> -> !four
  %seen = amdg.buffer_atomic_cas acq_rel, gpu, %later, %loaded, %x[%later] : !tt.ptr<i32> -> !four
  tt.return
}

// COPY: result0 = [2, -1]
func.func @copy(%x: !tt.ptr<i32>) -> tensor<2xi32> {
  %mask = arith.constant dense<[true, true, true, false]> : tensor<4xi1>
  %other = arith.constant dense<-1> : !four
  %range = tt.make_range {start = 0 : i32, end = 4 : i32} : !four
  %shared = ttg.local_alloc : () -> !ttg.memdesc<4xi32, #ttg.shared_memory, mutable>
  %token = amdg.buffer_load_to_local %x[%range] mask = %mask other = %other into %shared
      : !tt.ptr<i32>[!four] !four -> <4xi32, #ttg.shared_memory, mutable>
  %group = ttg.async_commit_group tokens %token
  %done = amdg.async_wait %group {num_inst = 0 : i32}

  %zero = arith.constant 0 : i32
  %thread = rocdl.workitem.id.x : i32
  %is_first = arith.cmpi eq, %thread, %zero : i32
  amdg.cond_barrier %is_first
  amdg.memory_counter_wait ds(0)
  amdg.instruction_sched_hint {variant = #amdg.SchedHintVariant<attention>}
  rocdl.sched.barrier 0
  rocdl.s.setprio 1
  rocdl.s.barrier

  %loaded = ttg.local_load %shared : !ttg.memdesc<4xi32, #ttg.shared_memory, mutable> -> !four
  %same = amdg.in_thread_transpose %loaded : !four -> !four
  %half = amdg.extract_slice %same [2] : !four to tensor<2xi32>
  return %half : tensor<2xi32>
}
