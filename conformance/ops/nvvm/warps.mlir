// RUN: tilecheck run %s --entry collectives --arg %S/words.npy | FileCheck %s --check-prefix=COLLECTIVES
// RUN: tilecheck run %s --entry exchange --arg %S/words.npy | FileCheck %s --check-prefix=EXCHANGE
// RUN: sed '/^  nvvm.barrier0/d' %s | not tilecheck run - --entry exchange --arg %S/words.npy | FileCheck %s --check-prefix=RACE
// RUN: sed '/^  nvvm.bar.warp/d' %s | not tilecheck run - --entry exchange --arg %S/words.npy | FileCheck %s --check-prefix=RACE
// RUN: not tilecheck run %s --entry some_wait | FileCheck %s --check-prefix=DIVERGENT
// RUN: tilecheck run %s --entry transpose --arg %S/words.npy | FileCheck %s --check-prefix=TRANSPOSE

llvm.mlir.global internal @shared() {addr_space = 3 : i32, alignment = 16 : i64} : !llvm.array<64 x i32>

// The elected lane stores its neighbour's number, the sum of all, a vote and two quotients.
// COLLECTIVES: arg0 = [1, 496, 7, 1048576000, 1056964608, 0,
llvm.func @collectives(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32>} {
  nvvm.setmaxregister decrease 24
  %all = llvm.mlir.constant(-1 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %last = llvm.mlir.constant(31 : i32) : i32
  %two = llvm.mlir.constant(2.0 : f32) : f32
  %four = llvm.mlir.constant(4.0 : f32) : f32
  %lane = nvvm.read.ptx.sreg.tid.x : i32
  %neighbour = nvvm.shfl.sync bfly %all, %lane, %one, %last : i32 -> i32
  %sum = nvvm.redux.sync add %lane, %all : i32 -> i32
  %is_early = llvm.icmp "ult" %lane, %three : i32
  %votes = nvvm.vote.sync ballot %all, %is_early -> i32
  %quarter = nvvm.rcp.approx.ftz.f %four : f32
  %half = llvm.call_intrinsic "llvm.nvvm.div.full"(%two, %four) : (f32, f32) -> f32
  %is_elected = nvvm.elect.sync -> i1
  llvm.inline_asm has_side_effects "@$0 st.global.v4.b32 [$1], {$2, $3, $4, $5}; @$0 st.global.b32 [$1 + 16], $6;",
      "b,l,r,r,r,r,r" %is_elected, %out, %neighbour, %sum, %votes, %quarter, %half
      : (i1, !llvm.ptr<1>, i32, i32, i32, f32, f32) -> !llvm.void
  llvm.return
}

// Each thread takes a number from the other warp, and then from its neighbour.
// EXCHANGE: arg0 = [33, 32, 35, 34,
// RACE: undefined (race): {{.*}} of shared memory, which thread {{[0-9]+}} {{reads|writes}}, and no barrier orders the two
// RACE-NEXT: at {{.*}} thread {{[0-9]+}}
// RACE-NEXT: races with {{.*}} thread {{[0-9]+}}
llvm.func @exchange(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 64>} {
  %all = llvm.mlir.constant(-1 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %warp = llvm.mlir.constant(32 : i32) : i32
  %thread = nvvm.read.ptx.sreg.tid.x : i32
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  %own = llvm.getelementptr %shared[%thread] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
  %far_thread = llvm.xor %thread, %warp : i32
  %far = llvm.getelementptr %shared[%far_thread] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
  %near_thread = llvm.xor %thread, %one : i32
  %near = llvm.getelementptr %shared[%near_thread] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, i32
  llvm.store %thread, %far : i32, !llvm.ptr<3>
  nvvm.barrier0
  %first = llvm.load %own : !llvm.ptr<3> -> i32
  nvvm.barrier
  %changed = llvm.xor %first, %all : i32
  llvm.store %changed, %own : i32, !llvm.ptr<3>
  nvvm.bar.warp.sync %all : i32
  %second = llvm.load %near : !llvm.ptr<3> -> i32
  %is_first_warp = llvm.icmp "ult" %thread, %warp : i32
  llvm.cond_br %is_first_warp, ^store, ^end
^store:
  %restored = llvm.xor %second, %all : i32
  %target = llvm.getelementptr %out[%thread] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
  llvm.store %restored, %target : i32, !llvm.ptr<1>
  llvm.br ^end
^end:
  llvm.return
}

// DIVERGENT: undefined (barrier): nvvm.barrier is reached by thread 0 but not by thread 16
llvm.func @some_wait() attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32>} {
  %half = llvm.mlir.constant(16 : i32) : i32
  %thread = nvvm.read.ptx.sreg.tid.x : i32
  %is_early = llvm.icmp "ult" %thread, %half : i32
  llvm.cond_br %is_early, ^early, ^late
^early:
  nvvm.barrier
  llvm.return
^late:
  nvvm.barrier
  llvm.return
}

// Lane n stores the halves n and 0 of an 8x8 matrix, whose rows are 16 bytes, and gets two of one column back.
// TRANSPOSE: arg0 = [262144, 786440, 1310736, 1835032, 0, 0, 0, 0, 327681,
llvm.func @transpose(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 32>} {
  %all = llvm.mlir.constant(-1 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %lane = nvvm.read.ptx.sreg.tid.x : i32
  %row = llvm.and %lane, %seven : i32
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  %start = llvm.getelementptr %shared[%row] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, vector<4xi32>
  nvvm.stmatrix %start, %lane {layout = #nvvm.mma_layout<row>} : !llvm.ptr<3>, i32
  nvvm.bar.warp.sync %all : i32
  %column = nvvm.ldmatrix %start {layout = #nvvm.mma_layout<col>, num = 1 : i32} : (!llvm.ptr<3>) -> i32
  %target = llvm.getelementptr %out[%lane] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, i32
  llvm.store %column, %target : i32, !llvm.ptr<1>
  llvm.return
}
