// Each barrier is marked, and the kernel is right only with all of them.
// RUN: python -c "import numpy; numpy.save('%t.npy', numpy.arange(4, dtype='int8')); numpy.save('%t.0.npy', numpy.zeros(2, 'int32'))"
// RUN: tilecheck run %s --entry rotate --arg %t.npy | FileCheck %s
// RUN: sed '/barrier.*written/d' %s | not tilecheck run - --entry rotate --arg %t.npy | FileCheck %s --check-prefix=RACE
// RUN: sed '/barrier.*read/d' %s | not tilecheck run - --entry rotate --arg %t.npy | FileCheck %s --check-prefix=RACE
// RUN: tilecheck run %s --entry locked --arg %t.0.npy --grid 3 | FileCheck %s --check-prefix=LOCKED
// RUN: sed '/barrier.*taken/d' %s | not tilecheck run - --entry locked --arg %t.0.npy --grid 3 | FileCheck %s --check-prefix=UNLOCKED
// RUN: sed '/barrier.*done/d' %s | not tilecheck run - --entry locked --arg %t.0.npy --grid 3 | FileCheck %s --check-prefix=UNLOCKED
// RUN: tilecheck run %s --entry store --arg %t.0.npy --arg 0 | FileCheck %s --check-prefix=SAME
// RUN: not tilecheck run %s --entry store --arg %t.0.npy --arg 1 | FileCheck %s --check-prefix=DIFFERENT

// Three times, each thread takes its right neighbour's byte.
// CHECK: arg0 = [3, 0, 1, 2]
// RACE: undefined (race): memref.store writes element 1 of the buffer made at {{.*}}, which thread 0 reads, and nothing orders the two (in thread 1)
func.func @rotate(%x: memref<4xi8>) attributes {tile.threads = 4} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %first = memref.load %x[%t] : memref<4xi8>
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%own = %first) -> i8 {
    %next = func.call @from_right(%own) : (i8) -> i8
    scf.yield %next : i8
  }
  memref.store %last, %x[%t] : memref<4xi8>
  return
}

func.func private @from_right(%own: i8) -> i8 {
  %shared = tile.shared : memref<4xi8>
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %after = arith.addi %t, %c1 : index
  %right = arith.andi %after, %c3 : index
  memref.store %own, %shared[%t] : memref<4xi8>
  gpu.barrier // All are written.
  %taken = memref.load %shared[%right] : memref<4xi8>
  gpu.barrier // All are read.
  return %taken : i8
}

// Thread 0 holds the lock x[0] while thread 1 counts in x[1].
// LOCKED: arg0 = [0, 3]
// UNLOCKED: undefined (race)
// UNLOCKED-SAME: which another program writes
func.func @locked(%x: !tt.ptr<i32>) attributes {tile.threads = 2} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %c0 = arith.constant 0 : index
  %t = gpu.thread_id x
  %is_first = arith.cmpi eq, %t, %c0 : index
  scf.if %is_first {
    scf.while : () -> () {
      %held = tile.compare_exchange %x, %zero, %one : !tt.ptr<i32>
      %is_held = arith.cmpi ne, %held, %zero : i32
      scf.condition(%is_held)
    } do {
      scf.yield
    }
  }
  gpu.barrier // The lock is taken.
  scf.if %is_first {
  } else {
    %count = tile.load %x[%t] : !tt.ptr<i32> -> i32
    %more = arith.addi %count, %one : i32
    tile.store %more, %x[%t] : i32, !tt.ptr<i32>
  }
  gpu.barrier // The work is done.
  %old = tile.atomic exchange %x, %zero mask %is_first : !tt.ptr<i32>
  return
}

// The last thread stores 7 + difference where the others store 7. A shuffle orders no memory.
// SAME: arg0 = [7, 0]
// DIFFERENT: undefined (race): tile.store writes element 0 of arg0, which thread {{[0-9]+}} writes
func.func @store(%x: !tt.ptr<i32>, %difference: i32) attributes {tile.threads = 32} {
  %seven = arith.constant 7 : i32
  %width = arith.constant 32 : i32
  %c31 = arith.constant 31 : index
  %t = gpu.thread_id x
  %is_last = arith.cmpi eq, %t, %c31 : index
  %other = arith.addi %seven, %difference : i32
  tile.store %seven, %x : i32, !tt.ptr<i32>
  %v, %ok = gpu.shuffle xor %seven, %seven, %width : i32
  tile.store %other, %x mask %is_last : i32, !tt.ptr<i32>
  return
}
