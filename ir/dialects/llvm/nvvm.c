// NVVM, and the ops of Triton's own that stay for a few passes after its lowering. Each is a PTX instruction.
#include "ir/op.h"

// `range <i32, 0, 8>` promises the bounds of a special register.
#define SPECIAL_REGISTER                                                                                               \
  .results = "res:integer", .attributes = "range:#llvm.constant_range?",                                               \
  .syntax = "{range $range} attr-dict : type($res)", .summary = "A special register.",                                 \
  .undefined = "Poison outside its range."
#define SYNCHRONISES .traits = TC_SYNCHRONISES, .effects = TC_WRITES
#define BARE .syntax = "attr-dict", SYNCHRONISES
#define IS(instruction) .summary = "PTX's " instruction "."
#define MATRIX_ATTRIBUTES "layout:#nvvm.mma_layout(row,col) shape:any? eltType:#nvvm.ld_st_matrix_elt_type(b16,b8)?"

static const TcOpDef ops[] = {
    {"nvvm.read.ptx.sreg.tid.x", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.tid.y", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.tid.z", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.ntid.x", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.ntid.y", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.ntid.z", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.ctaid.x", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.ctaid.y", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.ctaid.z", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.nctaid.x", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.nctaid.y", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.nctaid.z", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.clusterid.x", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.clusterid.y", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.clusterid.z", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.nclusterid.x", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.nclusterid.y", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.nclusterid.z", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.laneid", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.warpsize", SPECIAL_REGISTER},
    {"nvvm.read.ptx.sreg.cluster.ctarank", SPECIAL_REGISTER},

    {"nvvm.barrier0", BARE, IS("bar.sync 0")},
    {"nvvm.barrier", .operands = "id:i32? count:i32?", .attributes = "aligned:bool?", .types = "id = i32; count = i32",
     .syntax = "{id = $id} {number_of_threads = $count} attr-dict", SYNCHRONISES, IS("barrier.sync")},
    {"nvvm.bar.warp.sync", .operands = "mask:i32", .syntax = "$mask attr-dict : type($mask)", SYNCHRONISES,
     IS("bar.warp.sync")},
    {"nvvm.shfl.sync", .operands = "mask:i32 value:scalar offset:i32 clamp:i32", .results = "res",
     .attributes = "kind:#nvvm.shfl_kind(bfly,up,down,idx) return_value_and_is_valid:unit?",
     .types = "mask = i32; offset = i32; clamp = i32",
     .syntax = "$kind $mask, $value, $offset, $clamp attr-dict : type($value) -> type($res)", .effects = TC_WRITES,
     IS("shfl.sync")},
    {"nvvm.redux.sync", .operands = "value:i32 mask:i32", .results = "res:i32",
     .attributes = "kind:#nvvm.redux_kind(add,and,max,min,or,umax,umin,xor)", .types = "mask = i32",
     .syntax = "$kind $value, $mask attr-dict : type($value) -> type($res)", .effects = TC_WRITES, IS("redux.sync")},
    {"nvvm.vote.sync", .operands = "mask:i32 pred:i1", .results = "res:integer",
     .attributes = "kind:#nvvm.vote_sync_kind(any,all,ballot,uni)", .types = "mask = i32; pred = i1",
     .syntax = "$kind $mask, $pred attr-dict -> type($res)", .effects = TC_WRITES, IS("vote.sync")},
    {"nvvm.elect.sync", .operands = "mask:i32?", .results = "pred:i1", .types = "mask = i32",
     .syntax = "$mask attr-dict -> type($pred)", .effects = TC_WRITES, IS("elect.sync")},
    {"nvvm.setmaxregister", .attributes = "action:#nvvm.action(decrease,increase) regCount:i32",
     .syntax = "$action $regCount attr-dict", .effects = TC_WRITES, IS("setmaxnreg")},
    {"nvvm.rcp.approx.ftz.f", .operands = "arg:f32", .results = "res", .types = "arg = res",
     .syntax = "$arg attr-dict : type($res)", IS("rcp.approx.ftz.f32")},

    {"nvvm.cp.async.commit.group", BARE, IS("cp.async.commit_group")},
    {"nvvm.cp.async.wait.group", .attributes = "n:i32", .syntax = "$n attr-dict", SYNCHRONISES,
     IS("cp.async.wait_group")},
    {"nvvm.cp.async.mbarrier.arrive", .operands = "addr:!llvm.ptr", .attributes = "noinc:bool?",
     .older_names = "nvvm.cp.async.mbarrier.arrive.shared", .syntax = "$addr attr-dict : type($addr)", SYNCHRONISES,
     IS("cp.async.mbarrier.arrive")},
    {"nvvm.cp.async.bulk.commit.group", BARE, IS("cp.async.bulk.commit_group")},
    {"nvvm.cp.async.bulk.wait_group", .attributes = "n:i32 read:unit?", .syntax = "$n attr-dict", SYNCHRONISES,
     IS("cp.async.bulk.wait_group")},
    {"nvvm.fence.proxy", .attributes = "kind:any space:any?", BARE, IS("fence.proxy")},
    {"nvvm.fence.mbarrier.init", BARE, IS("fence.mbarrier_init")},

    {"nvvm.ldmatrix", .operands = "ptr:!llvm.ptr", .results = "res", .attributes = "num:i32 " MATRIX_ATTRIBUTES,
     .syntax = "$ptr attr-dict : functional-type", .traits = TC_MAY_TRAP, .effects = TC_READS | TC_WRITES,
     IS("ldmatrix")},
    {"nvvm.stmatrix", .operands = "ptr:!llvm.ptr sources:i32*", .attributes = MATRIX_ATTRIBUTES,
     .syntax = "$ptr, $sources attr-dict : type($ptr), type($sources)", .traits = TC_MAY_TRAP | TC_STORE,
     .effects = TC_WRITES, IS("stmatrix")},
    {"nvvm.wgmma.fence.aligned", BARE, IS("wgmma.fence")},
    {"nvvm.wgmma.commit.group.sync.aligned", BARE, IS("wgmma.commit_group")},
    {"nvvm.wgmma.wait.group.sync.aligned", .attributes = "n:i64", .syntax = "$n attr-dict", SYNCHRONISES,
     IS("wgmma.wait_group")},
};

const TcDialect tc_dialect_nvvm = {"nvvm", .ops = ops, .op_count = TC_COUNT(ops)};

#define ELEMENT "enum32(s8,s32,e4m3,e5m2,f16,bf16,tf32,f32)"
#define NUMBER .results = "result", .types = "result = i32", .syntax = "attr-dict"

static const TcOpDef triton_ops[] = {
    {"nvg.warp_id", .older_names = "nvgpu.warp_id", NUMBER, .summary = "The warp's number in its block."},
    {"nvg.cluster_id", .older_names = "nvgpu.cluster_id", NUMBER, .summary = "The block's number in its cluster."},
    {"nvg.wgmma", .older_names = "nvgpu.wgmma", .operands = "opA opB:i64 useC:i1 opC?", .results = "res",
     .attributes = "m:i32 n:i32 k:i32 eltTypeA:" ELEMENT " eltTypeB:" ELEMENT " eltTypeC:" ELEMENT
                   " layoutA:enum32(row,col) layoutB:enum32(row,col)",
     .syntax = "$opA, $opB, $useC{, $opC} attr-dict : functional-type", .effects = TC_READS | TC_WRITES,
     IS("wgmma.mma_async")},
    {"nvg.wgmma_wait_group", .older_names = "nvgpu.wgmma_wait_group", .operands = "input", .results = "output",
     .attributes = "pendings:i32", .types = "output = input", .syntax = "$input attr-dict : type($input)", SYNCHRONISES,
     IS("wgmma.wait_group")},
    {"nvg.ld_acquire", .older_names = "nvgpu.ld_acquire", .operands = "addr:!llvm.ptr mask:i1?",
     .results = "result:scalar",
     .attributes = "sem:enum32(_,relaxed,acquire,release,acq_rel) scope:enum32(_,gpu,cta,sys)", .types = "mask = i1",
     .syntax = "$sem, $scope, $addr{, $mask} attr-dict : (type($addr)) -> type($result)",
     .traits = TC_MAY_TRAP | TC_ATOMIC, .effects = TC_READS | TC_WRITES, IS("ld.acquire")},
};

const TcDialect tc_dialect_nvg = {"nvg", .ops = triton_ops, .op_count = TC_COUNT(triton_ops)};

static const TcOpDef warp_ops[] = {
    {"ttg.warp_id", NUMBER, .hints = "omitUniformHint",
     .summary = "The warp's number among those that run its region."},
};

const TcDialect tc_dialect_ttg_warp = {"ttg", .ops = warp_ops, .op_count = TC_COUNT(warp_ops)};
