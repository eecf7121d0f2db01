// RUN: tilecheck run %s --grid 4,2 --arg %S/words.npy | FileCheck %s

// The last thread of the last block stores what it sees.
// CHECK: arg0 = [7, 2, 1, 8, 3, 2, 3, 1, 0, 4, 2, 1, 3, 1, 0, 4, 2, 1, 15, 32, 0, 0,
llvm.func @registers(%out: !llvm.ptr<1>) attributes {nvvm.kernel, nvvm.reqntid = array<i32: 8, 3, 2>} {
  %tid_x = nvvm.read.ptx.sreg.tid.x : i32
  %tid_y = nvvm.read.ptx.sreg.tid.y : i32
  %tid_z = nvvm.read.ptx.sreg.tid.z : i32
  %ntid_x = nvvm.read.ptx.sreg.ntid.x : i32
  %ntid_y = nvvm.read.ptx.sreg.ntid.y : i32
  %ntid_z = nvvm.read.ptx.sreg.ntid.z : i32
  %ctaid_x = nvvm.read.ptx.sreg.ctaid.x : i32
  %ctaid_y = nvvm.read.ptx.sreg.ctaid.y : i32
  %ctaid_z = nvvm.read.ptx.sreg.ctaid.z : i32
  %nctaid_x = nvvm.read.ptx.sreg.nctaid.x : i32
  %nctaid_y = nvvm.read.ptx.sreg.nctaid.y : i32
  %nctaid_z = nvvm.read.ptx.sreg.nctaid.z : i32
  %clusterid_x = nvvm.read.ptx.sreg.clusterid.x : i32
  %clusterid_y = nvvm.read.ptx.sreg.clusterid.y : i32
  %clusterid_z = nvvm.read.ptx.sreg.clusterid.z : i32
  %nclusterid_x = nvvm.read.ptx.sreg.nclusterid.x : i32
  %nclusterid_y = nvvm.read.ptx.sreg.nclusterid.y : i32
  %nclusterid_z = nvvm.read.ptx.sreg.nclusterid.z : i32
  %laneid = nvvm.read.ptx.sreg.laneid : i32
  %warpsize = nvvm.read.ptx.sreg.warpsize : i32
  %cluster_ctarank = nvvm.read.ptx.sreg.cluster.ctarank : i32
  %0 = llvm.mul %tid_x, %tid_y : i32
  %1 = llvm.mul %0, %tid_z : i32
  %2 = llvm.mul %1, %ctaid_x : i32
  %3 = llvm.mul %2, %ctaid_y : i32
  %largest = llvm.mlir.constant(42 : i32) : i32
  %is_last = llvm.icmp "eq" %3, %largest : i32
  llvm.cond_br %is_last, ^store, ^end
^store:
  %at0 = llvm.getelementptr %out[0] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %tid_x, %at0 : i32, !llvm.ptr<1>
  %at1 = llvm.getelementptr %out[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %tid_y, %at1 : i32, !llvm.ptr<1>
  %at2 = llvm.getelementptr %out[2] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %tid_z, %at2 : i32, !llvm.ptr<1>
  %at3 = llvm.getelementptr %out[3] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %ntid_x, %at3 : i32, !llvm.ptr<1>
  %at4 = llvm.getelementptr %out[4] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %ntid_y, %at4 : i32, !llvm.ptr<1>
  %at5 = llvm.getelementptr %out[5] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %ntid_z, %at5 : i32, !llvm.ptr<1>
  %at6 = llvm.getelementptr %out[6] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %ctaid_x, %at6 : i32, !llvm.ptr<1>
  %at7 = llvm.getelementptr %out[7] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %ctaid_y, %at7 : i32, !llvm.ptr<1>
  %at8 = llvm.getelementptr %out[8] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %ctaid_z, %at8 : i32, !llvm.ptr<1>
  %at9 = llvm.getelementptr %out[9] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %nctaid_x, %at9 : i32, !llvm.ptr<1>
  %at10 = llvm.getelementptr %out[10] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %nctaid_y, %at10 : i32, !llvm.ptr<1>
  %at11 = llvm.getelementptr %out[11] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %nctaid_z, %at11 : i32, !llvm.ptr<1>
  %at12 = llvm.getelementptr %out[12] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %clusterid_x, %at12 : i32, !llvm.ptr<1>
  %at13 = llvm.getelementptr %out[13] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %clusterid_y, %at13 : i32, !llvm.ptr<1>
  %at14 = llvm.getelementptr %out[14] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %clusterid_z, %at14 : i32, !llvm.ptr<1>
  %at15 = llvm.getelementptr %out[15] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %nclusterid_x, %at15 : i32, !llvm.ptr<1>
  %at16 = llvm.getelementptr %out[16] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %nclusterid_y, %at16 : i32, !llvm.ptr<1>
  %at17 = llvm.getelementptr %out[17] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %nclusterid_z, %at17 : i32, !llvm.ptr<1>
  %at18 = llvm.getelementptr %out[18] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %laneid, %at18 : i32, !llvm.ptr<1>
  %at19 = llvm.getelementptr %out[19] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %warpsize, %at19 : i32, !llvm.ptr<1>
  %at20 = llvm.getelementptr %out[20] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  llvm.store %cluster_ctarank, %at20 : i32, !llvm.ptr<1>
  llvm.br ^end
^end:
  llvm.return
}
