// RUN: tilecheck run %s --arg %S/words.npy | FileCheck %s
// RUN: sed 's/pendings = 0/pendings = 1/' %s | not tilecheck run - --arg %S/words.npy | FileCheck %s --check-prefix=EARLY

// A is all 2 and B all 3, so each element of their product is 16 * 6, which is 0x42C00000.
// CHECK: arg0 = [1119879168, 3, 3, 0, 0, 0, 0, 0]
// EARLY: undefined (poison): {{.*}} a product that is still in flight

!a = !llvm.struct<(i32, i32, i32, i32)>
!sum = !llvm.struct<(f32, f32, f32, f32)>

llvm.mlir.global internal @shared() {addr_space = 3 : i32, alignment = 1024 : i64} : !llvm.array<256 x i32>

llvm.func @product(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 128>} {
  %twos = llvm.mlir.constant(0x40004000 : i32) : i32
  %threes = llvm.mlir.constant(dense<0x42004200> : vector<2xi32>) : vector<2xi32>
  %thread = nvvm.read.ptx.sreg.tid.x : i32
  %shared = llvm.mlir.addressof @shared : !llvm.ptr<3>
  %own = llvm.getelementptr %shared[%thread] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, vector<2xi32>
  llvm.store %threes, %own : vector<2xi32>, !llvm.ptr<3>
  nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cta>}
  nvvm.barrier

  %a0 = llvm.mlir.undef : !a
  %a1 = llvm.insertvalue %twos, %a0[0] : !a
  %a2 = llvm.insertvalue %twos, %a1[1] : !a
  %a3 = llvm.insertvalue %twos, %a2[2] : !a
  %a = llvm.insertvalue %twos, %a3[3] : !a
  // The descriptor has the start over 16, a stride of 1,024 bytes, and a swizzle of 128.
  %four = llvm.mlir.constant(4 : i64) : i64
  %fields = llvm.mlir.constant(0x4000004000000000 : i64) : i64
  %address = llvm.ptrtoint %shared : !llvm.ptr<3> to i64
  %start = llvm.lshr %address, %four : i64
  %b = llvm.or %start, %fields : i64
  %adds = llvm.mlir.constant(false) : i1
  nvvm.wgmma.fence.aligned
  %running = nvg.wgmma %a, %b, %adds {eltTypeA = 4 : i32, eltTypeB = 4 : i32, eltTypeC = 7 : i32, k = 16 : i32,
      layoutA = 0 : i32, layoutB = 1 : i32, m = 64 : i32, n = 8 : i32} : (!a, i64, i1) -> !sum
  nvvm.wgmma.commit.group.sync.aligned
  nvvm.wgmma.wait.group.sync.aligned 1
  %sum = nvg.wgmma_wait_group %running {pendings = 0 : i32} : !sum
  %element = llvm.extractvalue %sum[3] : !sum

  %last = llvm.mlir.constant(127 : i32) : i32
  %is_last = llvm.icmp "eq" %thread, %last : i32
  %warp = nvg.warp_id
  %warp_in_region = ttg.warp_id
  %block = nvg.cluster_id
  %old = nvg.ld_acquire acquire, gpu, %out, %is_last : (!llvm.ptr<1>) -> i32
  %zero = llvm.add %block, %old : i32
  llvm.inline_asm has_side_effects "@$0 st.global.v4.b32 [$1], {$2, $3, $4, $5};", "b,l,r,r,r,r"
      %is_last, %out, %element, %warp, %warp_in_region, %zero : (i1, !llvm.ptr<1>, f32, i32, i32, i32) -> !llvm.void
  llvm.return
}
