// Gets, puts, signals and tasks on two ranks, in program order and under seeded schedules.
// RUN: tilecheck opt %s > %t && tilecheck opt %t | diff - %t
// DEFINE: %{entry} =
// DEFINE: %{run} = tilecheck run %s --entry %{entry} --ranks 2
// DEFINE: %{check} = %{run} | FileCheck %s --check-prefix=%{entry} && \
// DEFINE:            %{run} --schedules 5 | FileCheck %s --check-prefix=%{entry}

!w = !dist.tensor<2x3xi32>
!staging = tensor<2x2xi32, #tile.space<vector, 16>>

func.func private @other() -> index {
  %c1 = arith.constant 1 : index
  %rank = dist.rank
  %other = arith.subi %c1, %rank : index
  return %other : index
}

// Rank 0 holds 0 to 5, and rank 1 holds 10 to 15.
func.func private @number(%w: !w) {
  %zeroth = arith.constant dense<[[0, 1, 2], [3, 4, 5]]> : tensor<2x3xi32>
  %ten = arith.constant 10 : i32
  %rank = dist.rank
  %r = arith.index_cast %rank : index to i32
  %tens = arith.muli %r, %ten : i32
  %more = tile.broadcast %tens : i32 -> tensor<2x3xi32>
  %own = arith.addi %zeroth, %more : tensor<2x3xi32>
  dist.put %own, %w [0, 0] : tensor<2x3xi32>, !w
  dist.barrier
  return
}

// REDEFINE: %{entry} = get
// RUN: %{check}
// get: rank0/result0 = [11, 12, 14, 15]
// get: rank0/result1 = [13, 14]
// get: rank1/result0 = [1, 2, 4, 5]
// get: rank1/result1 = [3, 4]
func.func @get(%w: !w) -> (tensor<2x2xi32>, tensor<2xi32>) {
  %c1 = arith.constant 1 : index
  %other = call @other() : () -> index
  call @number(%w) : (!w) -> ()
  %context = dist.get_context %w : !w
  %box = dist.get %w [0, %c1] from %other context %context : !w -> tensor<2x2xi32>
  %row = dist.get %w [1, 0] from %other : !w -> tensor<2xi32>
  return %box, %row : tensor<2x2xi32>, tensor<2xi32>
}

// Each rank reads its first column while the other writes its last.
// REDEFINE: %{entry} = put
// RUN: %{check}
// put: rank0/arg0 = [0, 1, 10, 3, 4, 13]
// put: rank1/arg0 = [10, 11, 0, 13, 14, 3]
func.func @put(%w: !w) {
  %other = call @other() : () -> index
  call @number(%w) : (!w) -> ()
  %column = dist.get %w [0, 0] : !w -> tensor<2x1xi32>
  dist.put %column, %w [0, 2] to %other : tensor<2x1xi32>, !w
  return
}

// REDEFINE: %{entry} = tile_reads
// RUN: %{check}
// tile_reads: rank0/result0 = [11, -1, 14, -1]
// tile_reads: rank0/result1 = [15, 13, 11, 7]
// tile_reads: rank0/result2 = [1, 2]
// tile_reads: rank1/result0 = [1, -1, 4, -1]
// tile_reads: rank1/result1 = [5, 3, 1, 7]
// tile_reads: rank1/result2 = [11, 12]
func.func @tile_reads(%w: !w) -> (!staging, tensor<4xi32>, tensor<2xi32>) {
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %fill = arith.constant 7 : i32
  %unset = arith.constant -1 : i32
  %staging = tile.broadcast %unset : i32 -> !staging
  %other = call @other() : () -> index
  call @number(%w) : (!w) -> ()
  %staged = dist.tile_get %w[%c1] strides [3, 1] valid [9, %c1] from %other into %staging : !w -> !staging
  %backwards = dist.remote_load %w[%c5] strides [-2] valid [3] from %other fill %fill : !w -> tensor<4xi32>
  %p = dist.pointer %w : !w -> !tt.ptr<i32>
  %own = tile.load %p[%c1] strides [1] : !tt.ptr<i32> -> tensor<2xi32>
  return %staged, %backwards, %own : !staging, tensor<4xi32>, tensor<2xi32>
}

// REDEFINE: %{entry} = tile_put
// RUN: %{check}
// tile_put: rank0/arg0 = [0, -1, 2, 3, -2, 5]
// tile_put: rank1/arg0 = [10, -1, 12, 13, -2, 15]
func.func @tile_put(%w: !w) {
  %c1 = arith.constant 1 : index
  %tile = arith.constant dense<[-1, -2, -3]> : tensor<3xi32>
  %other = call @other() : () -> index
  call @number(%w) : (!w) -> ()
  dist.tile_put %tile, %w[%c1] strides [3] valid [2] to %other : tensor<3xi32>, !w
  return
}

// Two notifications are sent before either is taken, and each orders one put.
// REDEFINE: %{entry} = signals
// RUN: %{check}
// signals: rank0/result0 = [10, 11, 12]
// signals: rank0/result1 = [10, 11, 12]
// signals: rank1/result0 = [0, 1, 2]
// signals: rank1/result1 = [0, 1, 2]
func.func @signals(%w: !w, %inbox: !w) -> (tensor<3xi32>, tensor<3xi32>) {
  %other = call @other() : () -> index
  call @number(%w) : (!w) -> ()
  %row = dist.get %w [0, 0] : !w -> tensor<3xi32>
  dist.put %row, %inbox [0, 0] to %other : tensor<3xi32>, !w
  dist.notify %other signal 3
  dist.put %row, %inbox [1, 0] to %other : tensor<3xi32>, !w
  dist.notify %other signal 3
  dist.wait %other signal 3
  %first = dist.get %inbox [0, 0] : !w -> tensor<3xi32>
  dist.wait %other signal 3
  %second = dist.get %inbox [1, 0] : !w -> tensor<3xi32>
  return %first, %second : tensor<3xi32>, tensor<3xi32>
}

func.func private @fetch_row(%from: !w, %to: !w, %row: index) attributes {dist.kind = "kernel"} {
  %other = call @other() : () -> index
  %values = dist.get %from [%row, 0] from %other : !w -> tensor<3xi32>
  dist.put %values, %to [%row, 0] : tensor<3xi32>, !w
  return
}

func.func private @fetch_rows(%from: !w, %to: !w) attributes {dist.kind = "spmd"} {
  scf.forall (%row) in (2) {
    func.call @fetch_row(%from, %to, %row) : (!w, !w, index) -> ()
  }
  return
}

// The first task's input may be written once it has ended.
// REDEFINE: %{entry} = tasks
// RUN: %{check}
// tasks: rank0/arg0 = [0, 1, 2, 3, 4, 5]
// tasks: rank0/arg1 = [10, 11, 12, 13, 14, 15]
// tasks: rank1/arg1 = [0, 1, 2, 3, 4, 5]
func.func @tasks(%a: !w, %b: !w) attributes {dist.kind = "orchestration"} {
  dist.runtime_scope {
    dist.submit @number(%a) ["out"] : (!w) -> ()
    dist.submit @fetch_rows(%a, %b) ["in", "out"] : (!w, !w) -> ()
  }
  dist.barrier
  dist.submit @number(%a) ["inout"] : (!w) -> ()
  return
}

memref.global "private" @calls : memref<i32> = dense<0>

// REDEFINE: %{entry} = own_globals
// RUN: %{check}
// own_globals: rank0/result0 = [1]
// own_globals: rank1/result0 = [1]
func.func @own_globals() -> i32 {
  %one = arith.constant 1 : i32
  %calls = memref.get_global @calls : memref<i32>
  %before = memref.load %calls[] : memref<i32>
  %after = arith.addi %before, %one : i32
  memref.store %after, %calls[] : memref<i32>
  return %after : i32
}
