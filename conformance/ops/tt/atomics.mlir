// iota.npy holds the i32 numbers from 0 to 15.
// RUN: tilecheck run %s --entry updates --arg %S/iota.npy | FileCheck %s --check-prefix=UPDATES
// RUN: tilecheck run %s --entry lanes --arg %S/iota.npy | FileCheck %s --check-prefix=LANES
// RUN: tilecheck run %s --entry locked --grid 4 --arg %S/iota.npy | FileCheck %s --check-prefix=LOCKED
// RUN: sed 's/exch, release/exch, relaxed/' %s | not tilecheck run - --entry locked --grid 4 --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=RACE
// RUN: sed '/exch, release/d' %s | not tilecheck run - --entry locked --grid 2 --arg %S/iota.npy \
// RUN:   | FileCheck %s --check-prefix=DEADLOCK
// RACE: undefined (race)
// DEADLOCK: undefined (deadlock)

// Each op gives what the one before it left.
// UPDATES: arg0 = [6, 1,
// UPDATES: result0 = [0, 6, -4, -6, 4, -4, -4, 6, -4]
func.func @updates(%x: !tt.ptr<i32>) -> tensor<9xi32> {
  %six = arith.constant 6 : i32
  %minus_four = arith.constant -4 : i32
  %0 = tt.atomic_rmw add, relaxed, gpu, %x, %six : (!tt.ptr<i32>, i32) -> i32
  %1 = tt.atomic_rmw min, relaxed, gpu, %x, %minus_four : (!tt.ptr<i32>, i32) -> i32
  %2 = tt.atomic_rmw xor, relaxed, gpu, %x, %six : (!tt.ptr<i32>, i32) -> i32
  %four = arith.constant 4 : i32
  %3 = tt.atomic_rmw max, relaxed, gpu, %x, %four : (!tt.ptr<i32>, i32) -> i32
  %4 = tt.atomic_rmw umax, relaxed, gpu, %x, %minus_four : (!tt.ptr<i32>, i32) -> i32
  %5 = tt.atomic_rmw or, relaxed, gpu, %x, %four : (!tt.ptr<i32>, i32) -> i32
  %6 = tt.atomic_rmw umin, relaxed, gpu, %x, %six : (!tt.ptr<i32>, i32) -> i32
  %7 = tt.atomic_rmw exch, relaxed, gpu, %x, %minus_four : (!tt.ptr<i32>, i32) -> i32
  %8 = tt.atomic_rmw and, relaxed, gpu, %x, %six : (!tt.ptr<i32>, i32) -> i32
  %9 = tt.atomic_cas relaxed, gpu, %x, %four, %six : (!tt.ptr<i32>, i32, i32) -> i32
  %10 = tt.atomic_cas relaxed, gpu, %x, %four, %minus_four : (!tt.ptr<i32>, i32, i32) -> i32
  %all = tensor.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<9xi32>
  return %all : tensor<9xi32>
}

// LANES: result0 = {{\[?}}5.5
func.func @lanes(%x: !tt.ptr<i32>) -> f32 {
  %float = tt.bitcast %x : !tt.ptr<i32> -> !tt.ptr<f32>
  %at = tt.splat %float : !tt.ptr<f32> -> tensor<3x!tt.ptr<f32>>
  %terms = arith.constant dense<[1.5, 2.0, 4.0]> : tensor<3xf32>
  %mask = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %old = tt.atomic_rmw fadd, acq_rel, gpu, %at, %terms, %mask
      : (tensor<3x!tt.ptr<f32>>, tensor<3xf32>, tensor<3xi1>) -> tensor<3xf32>
  %0 = tt.load %float : !tt.ptr<f32>
  return %0 : f32
}

// LOCKED: arg0 = [0, 5, 2,
tt.func @locked(%lock: !tt.ptr<i32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  scf.while : () -> () {
    %held = tt.atomic_cas acquire, gpu, %lock, %zero, %one : (!tt.ptr<i32>, i32, i32) -> i32
    %is_held = arith.cmpi ne, %held, %zero : i32
    scf.condition(%is_held)
  } do {
    scf.yield
  }
  %counter = tt.addptr %lock, %one : !tt.ptr<i32>, i32
  %count = tt.load %counter : !tt.ptr<i32>
  %next = arith.addi %count, %one : i32
  tt.store %counter, %next : !tt.ptr<i32>
  %was = tt.atomic_rmw exch, release, gpu, %lock, %zero : (!tt.ptr<i32>, i32) -> i32
  tt.return
}
