// RUN: tilecheck run %s --entry by_group --arg %S/words.npy | FileCheck %s
// RUN: sed 's/wait.group 0/wait.group 1/' %s | not tilecheck run - --entry by_group --arg %S/words.npy | FileCheck %s --check-prefix=EARLY
// RUN: tilecheck run %s --entry by_mbarrier --arg %S/words.npy | FileCheck %s
// RUN: sed '/^  nvvm.cp.async.mbarrier/d' %s | not tilecheck run - --entry by_mbarrier --arg %S/words.npy | FileCheck %s --check-prefix=STUCK
// RUN: tilecheck run %s --entry in_bulk --arg %S/words.npy | FileCheck %s
// RUN: sed '/^  nvvm.cp.async.bulk.wait/d' %s | not tilecheck run - --entry in_bulk --arg %S/words.npy | FileCheck %s --check-prefix=EARLY

// CHECK: arg0 = [2, 3, 5, 7, 0,
// EARLY: undefined (race): {{.*}} which an asynchronous op {{reads|writes}}, and no wait covers that
// STUCK: undefined (deadlock)

!v = vector<4xi32>

llvm.mlir.global internal @shared() {addr_space = 3 : i32, alignment = 128 : i64} : !llvm.array<8 x i32>
llvm.mlir.global private constant @primes(dense<[2, 3, 5, 7]> : tensor<4xi32>) {addr_space = 1 : i32, alignment = 16 : i64} : !llvm.array<4 x i32>

llvm.func @by_group(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 1>} {
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  %primes = llvm.mlir.addressof @primes : !llvm.ptr<1>
  llvm.inline_asm has_side_effects "cp.async.cg.shared.global [$0], [$1], 16;", "r,l" %shared, %primes
      : (!llvm.ptr<3>, !llvm.ptr<1>) -> !llvm.void
  nvvm.cp.async.commit.group
  nvvm.cp.async.wait.group 0
  %copy = llvm.load %shared : !llvm.ptr<3> -> !v
  llvm.store %copy, %out : !v, !llvm.ptr<1>
  llvm.return
}

llvm.func @by_mbarrier(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 1>} {
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  %barrier = llvm.getelementptr %shared[4] : (!llvm.ptr<3>) -> !llvm.ptr<3>, i32
  %primes = llvm.mlir.addressof @primes : !llvm.ptr<1>
  llvm.inline_asm has_side_effects "mbarrier.init.shared::cta.b64 [$0], 1;", "r" %barrier : (!llvm.ptr<3>) -> !llvm.void
  nvvm.fence.mbarrier.init
  llvm.inline_asm has_side_effects "cp.async.cg.shared.global [$0], [$1], 16;", "r,l" %shared, %primes
      : (!llvm.ptr<3>, !llvm.ptr<1>) -> !llvm.void
  nvvm.cp.async.mbarrier.arrive %barrier {noinc = true} : !llvm.ptr<3>
  llvm.inline_asm has_side_effects
      "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [$0], 0; @!done bra again; }", "r"
      %barrier : (!llvm.ptr<3>) -> !llvm.void
  %copy = llvm.load %shared : !llvm.ptr<3> -> !v
  llvm.store %copy, %out : !v, !llvm.ptr<1>
  llvm.return
}

llvm.func @in_bulk(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 1>} {
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  %primes = llvm.mlir.constant(dense<[2, 3, 5, 7]> : !v) : !v
  llvm.store %primes, %shared : !v, !llvm.ptr<3>
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cta>}
  llvm.inline_asm has_side_effects "cp.async.bulk.global.shared::cta.bulk_group [$0], [$1], 16;", "l,r" %out, %shared
      : (!llvm.ptr<1>, !llvm.ptr<3>) -> !llvm.void
  nvvm.cp.async.bulk.commit.group
  nvvm.cp.async.bulk.wait_group 0 {read}
  %zeros = llvm.mlir.zero : !v
  llvm.store %zeros, %shared : !v, !llvm.ptr<3>
  llvm.return
}
