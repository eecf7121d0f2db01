// DEFINE: %{run} = tilecheck run %s --arg %S/iota.npy
// RUN: %{run} --entry view --arg 5 | FileCheck %s --check-prefix=QUIET
// RUN: %{run} --entry view --arg 6 | FileCheck %s --check-prefix=GAP
// RUN: %{run} --entry rows --grid 2 --arg 4 | FileCheck %s --check-prefix=QUIET
// RUN: %{run} --entry rows --grid 2 --arg 4 --large-offsets | FileCheck %s --check-prefix=LARGE
// RUN: %{run} --entry view --arg 5 --large-offsets | FileCheck %s --check-prefix=QUIET
// RUN: %{run} --entry widened --arg 46340 | FileCheck %s --check-prefix=QUIET
// RUN: %{run} --entry widened --arg 46341 | FileCheck %s --check-prefix=WRAPPED
// QUIET-NOT: warning
// QUIET: ok

// The view is the first two columns of four.
// GAP: warning: tt.load reads byte 24 of arg0, which lies in a gap
tt.func @view(%x: !tt.ptr<i32> {tilecheck.view = array<i64: 4, 16, 2, 4, 4, 1>}, %offset: i32) {
  %address = tt.addptr %x, %offset : !tt.ptr<i32>, i32
  %value = tt.load %address : !tt.ptr<i32>
  tt.return
}

// LARGE: warning: arith.muli makes an offset in 32 bits
tt.func @rows(%x: !tt.ptr<i32>, %stride: i32) {
  %row = tt.get_program_id x : i32
  %offset = arith.muli %row, %stride : i32
  %address = tt.addptr %x, %offset : !tt.ptr<i32>, i32
  tt.store %address, %row : !tt.ptr<i32>
  tt.return
}

// WRAPPED: warning: arith.extsi widens a product that has already wrapped
tt.func @widened(%x: !tt.ptr<i32>, %size: i32) {
  %area = arith.muli %size, %size : i32
  %wide = arith.extsi %area : i32 to i64
  %address = tt.addptr %x, %wide : !tt.ptr<i32>, i64
  tt.return
}
