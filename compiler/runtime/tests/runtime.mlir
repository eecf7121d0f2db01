// RUN: python -c "import numpy; numpy.save('%t.npy', numpy.zeros(8, 'int32'))"
// DEFINE: %{run} = tilecheck run %s --on cpu --arg %t.npy

// RUN: %{run} --entry positions --grid 2,2,2 --threads 3 --repeat 2 | FileCheck %s --check-prefix=GRID
// GRID: arg0 = [1, 1, 1, 1, 1, 1, 1, 1]
func.func @positions(%out: !tt.ptr<i32>) {
  %one = arith.constant 1 : i32
  %x = tile.program_id 0
  %y = tile.program_id 1
  %z = tile.program_id 2
  %width = tile.num_programs 0
  %height = tile.num_programs 1
  %planes = arith.muli %z, %height : i32
  %row = arith.addi %planes, %y : i32
  %rows = arith.muli %row, %width : i32
  %number = arith.addi %rows, %x : i32
  %own = tile.addptr %out, %number : !tt.ptr<i32>, i32
  %old = tile.load %own : !tt.ptr<i32> -> i32
  %new = arith.addi %old, %one : i32
  tile.store %new, %own : i32, !tt.ptr<i32>
  return
}

// RUN: %{run} --entry count --grid 20000 --threads 4 | FileCheck %s --check-prefix=SUM
// SUM: arg0 = [20000, 0,
func.func @count(%total: !tt.ptr<i32>) {
  %one = arith.constant 1 : i32
  %old = tile.atomic addi %total, %one : !tt.ptr<i32>
  return
}

// Every program waits until all have arrived, and there are more of them than threads.
// RUN: %{run} --entry barrier --grid 7 --threads 1 | FileCheck %s --check-prefix=BARRIER
// BARRIER: arg0 = [7, 0,
func.func @barrier(%arrived: !tt.ptr<i32>) {
  %one = arith.constant 1 : i32
  %all = tile.num_programs 0
  %old = tile.atomic addi %arrived, %one : !tt.ptr<i32>
  scf.while : () -> () {
    %seen = tile.load %arrived volatile : !tt.ptr<i32> -> i32
    %waits = arith.cmpi slt, %seen, %all : i32
    scf.condition(%waits)
  } do {
    scf.yield
  }
  return
}

// RUN: not %{run} --entry asserts 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: undefined (assert): 'cf.assert' fails at kernel.py:7:2: needs a flag
func.func @asserts(%flag: !tt.ptr<i32>) {
  %value = tile.load %flag : !tt.ptr<i32> -> i32
  %is_set = arith.trunci %value : i32 to i1
  cf.assert %is_set, "needs a flag" loc("kernel.py":7:2)
  return
}

// RUN: not %{run} --entry strays 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH: undefined (crash): the compiled program crashed
func.func @strays(%out: !tt.ptr<i32>) {
  %far = arith.constant 5000 : index
  %one = arith.constant 1 : i32
  tile.store %one, %out[%far] : i32, !tt.ptr<i32>
  return
}

// A copy of the program with no library beside it still interprets.
// RUN: rm -rf %t.alone && mkdir -p %t.alone/bin && cp -L $(command -v tilecheck) %t.alone/bin/
// RUN: %t.alone/bin/tilecheck run %s --entry count --arg %t.npy
// RUN: not env -u RUNFILES_DIR %t.alone/bin/tilecheck run %s --on cpu --entry count --arg %t.npy 2>&1 | FileCheck %s --check-prefix=ALONE
// ALONE: compiling needs this release's libtilecheck_llvm.so beside the program
