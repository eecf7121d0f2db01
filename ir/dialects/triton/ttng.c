// TTGIR for NVIDIA's Hopper: warp-group dots, mbarriers, and copies by the tensor memory accelerator (TMA).
#include "ir/dialects/triton/triton.h"

static bool verify_block_copy(const TcOp *op, TcError *error) {
  return tc_triton_verify_block_access(op, tc_op_operand(op, "shared"), error);
}

static bool verify_row_copy(const TcOp *op, TcError *error) {
  return tc_triton_verify_row_access(op, tc_op_operand(op, "shared"), error);
}

static bool verify_tensormap(const TcOp *op, TcError *error) {
  int rank = tc_op_group(op, "global_dim").count;
  bool agrees = rank >= 1 && rank <= TC_TT_MAX_DESCRIPTOR_RANK && tc_op_group(op, "box_dim").count == rank &&
                tc_op_group(op, "global_stride").count == rank - 1 && tc_op_group(op, "element_stride").count == rank;
  return agrees || tc_op_error(op, error, "needs lists for one rank, from 1 to %d", TC_TT_MAX_DESCRIPTOR_RANK);
}

#define MEMDESC "!ttg.memdesc"
#define POINTER "scalar&pointer"
#define DESCRIPTOR "desc:scalar&pointer|!tt.tensordesc"
#define ROWS "desc:!tt.tensordesc x_offsets:tensor&int y_offset:i32"
#define ROW_TYPES " attr-dict : type($desc), type($x_offsets), type($y_offset), "
#define SYNCHRONISES .effects = (TC_READS | TC_WRITES)
#define COPIES .traits = TC_MAY_TRAP | TC_STORE, .effects = TC_READS | TC_WRITES
#define DOT                                                                                                            \
  .operands = "a:tensor|" MEMDESC " b:tensor|" MEMDESC " c:tensor useC:i1?", .results = "d", .types = "d = c",         \
  .attributes = TC_TT_PRECISION_ATTRIBUTE " maxNumImpreciseAcc:i32? isAsync:bool?",                                    \
  .syntax = "$a, $b, $c{, $useC} attr-dict : type($a) * type($b) -> type($d)", .upgrade = tc_triton_upgrade_dot,       \
  .verify = tc_triton_verify_dot, .effects = TC_READS

static const TcOpDef ops[] = {
    {"ttng.warp_group_dot", DOT, .traits = TC_CONTRACTION,
     .summary = "a * b + c from shared memory, which may run until a wait."},
    {"ttng.dot_async", DOT, .traits = TC_CONTRACTION,
     .summary = "Triton 3.1's warp-group dot, which always runs until a wait."},
    {"ttng.warp_group_dot_wait", .hints = "warpGroupLocal", .older_names = "ttng.dot_wait", .operands = "inputs*",
     .results = "outputs*", .attributes = "pendings:i32", .types = "outputs = inputs",
     .syntax = "$inputs attr-dict : type($inputs)", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Waits for all but the last `pendings` dots, and hands on its operands."},
    {"ttng.fence_async_shared", .hints = "bCluster", .syntax = "attr-dict", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Shows the threads' stores in shared memory to async ops."},
    {"ttng.cluster_arrive", .hints = "relaxed", .syntax = "attr-dict", SYNCHRONISES,
     .summary = "Arrives at the cluster's barrier."},
    {"ttng.cluster_barrier", .hints = "relaxed", .syntax = "attr-dict", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Arrives at the cluster's barrier, and waits there."},
    {"ttng.fence_mbarrier_init_release_cluster", .syntax = "attr-dict", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Shows new mbarriers to the rest of the cluster."},
    {"ttng.cluster_wait", .syntax = "attr-dict", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Waits at the cluster's barrier."},

    {"ttng.init_barrier", .operands = "barrier:" MEMDESC, .attributes = "count:i32",
     .syntax = "$barrier, $count attr-dict : type($barrier)", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Makes an mbarrier whose phase ends after `count` arrivals."},
    {"ttng.inval_barrier", .operands = "barrier:" MEMDESC, .syntax = "$barrier attr-dict : type($barrier)",
     SYNCHRONISES, .traits = TC_SYNCHRONISES, .summary = "Ends the life of an mbarrier."},
    {"ttng.barrier_expect", .operands = "barrier:" MEMDESC " pred:i1", .attributes = "size:i32", .hints = "fromCTA",
     .syntax = "$barrier, $size attr-dict, $pred : type($barrier)", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Arrives, and makes the phase last until `size` more bytes have been copied."},
    {"ttng.arrive_barrier", .operands = "barrier:" MEMDESC " pred:i1?", .attributes = "count:i32 multicastCTA:i32?",
     .hints = "fromCTA", .syntax = "$barrier, $count{, $pred} attr-dict : type($barrier)", SYNCHRONISES,
     .traits = TC_SYNCHRONISES, .summary = "Arrives `count` times, for each CTA that takes part.",
     .undefined = "The phase has fewer arrivals left."},
    {"ttng.wait_barrier", .operands = "barrier:" MEMDESC " phase:i32 pred:i1? deps:" MEMDESC "*",
     .syntax = "$barrier, $phase{, $pred} {deps $deps} attr-dict : type($barrier){, type($deps)}", SYNCHRONISES,
     .traits = TC_SYNCHRONISES, .summary = "Waits until the phase of the given parity has ended.",
     .undefined = "It never does."},
    {"ttng.async_copy_mbarrier_arrive", .operands = "barrier:" MEMDESC, .attributes = "noIncrement:unit?",
     .syntax = "$barrier attr-dict : type($barrier)", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Makes the phase last until the async copies started so far are done."},

    {"ttng.async_tma_copy_global_to_local", .hints = "isVolatile multicast",
     .operands = DESCRIPTOR " indices:i32* barrier:" MEMDESC " shared:" MEMDESC " pred:i1",
     .attributes = TC_TT_CACHE_ATTRIBUTES,
     .syntax = "$desc[$indices] $shared, $barrier, $pred " TC_TT_CACHE_SYNTAX
               " attr-dict : type($desc), type($barrier) -> type($shared)",
     .verify = verify_block_copy, COPIES, .summary = "Starts loading a block, whose bytes count at an mbarrier."},
    {"ttng.async_tma_copy_local_to_global", .hints = "cachePolicy",
     .operands = DESCRIPTOR " indices:i32* shared:" MEMDESC,
     .syntax = "$desc[$indices] $shared attr-dict : type($desc), type($shared)", .verify = verify_block_copy, COPIES,
     .summary = "Starts storing a block."},
    {"ttng.async_tma_reduce", .hints = "cachePolicy", .operands = DESCRIPTOR " indices:i32* shared:" MEMDESC,
     .attributes = TC_TT_REDUCTION_ATTRIBUTE,
     .syntax = "$kind, $desc[$indices] $shared attr-dict : type($desc), type($shared)", .verify = verify_block_copy,
     COPIES, .summary = "Starts updating each element of a block atomically."},
    {"ttng.async_tma_gather", .hints = "cachePolicy multicast",
     .operands = ROWS " barrier:" MEMDESC " shared:" MEMDESC " pred:i1",
     .syntax =
         "$desc[$x_offsets, $y_offset] $shared, $barrier, $pred" ROW_TYPES "type($barrier), type($shared), type($pred)",
     .verify = verify_row_copy, COPIES, .summary = "Starts loading the listed rows, whose bytes count at an mbarrier."},
    {"ttng.async_tma_scatter", .hints = "cachePolicy", .operands = ROWS " shared:" MEMDESC,
     .syntax = "$desc[$x_offsets, $y_offset] $shared" ROW_TYPES "type($shared)", .verify = verify_row_copy, COPIES,
     .summary = "Starts storing the listed rows."},
    {"ttng.async_tma_store_wait", .hints = "read_only", .attributes = "pendings:i32", .syntax = "attr-dict",
     SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Waits until all but the last `pendings` stores have read their shared memory."},

    {"ttng.tensormap_create", .older_names = "tt.experimental_tensormap_create",
     .operands = "desc:" POINTER " global_address:" POINTER
                 " box_dim:i32* global_dim:i32* global_stride:i64* element_stride:i32*",
     .attributes = "elem_type:i32 interleave_layout:i32 swizzle_mode:i32 fill_mode:i32",
     .syntax = "$desc, $global_address, [$box_dim], [$global_dim], [$global_stride], [$element_stride] attr-dict : "
               "functional-type",
     .verify = verify_tensormap, .traits = TC_MAY_TRAP, .effects = TC_WRITES,
     .summary = "Writes a descriptor to memory. Its lists start with the last dimension, and count strides in bytes."},
    {"ttng.tensormap_fenceproxy_acquire", .older_names = "tt.experimental_tensormap_fenceproxy_acquire",
     .operands = "desc:" POINTER, .syntax = "$desc attr-dict : type($desc)", SYNCHRONISES, .traits = TC_SYNCHRONISES,
     .summary = "Shows a descriptor in memory to the TMA."},
    {"ttng.reinterpret_tensor_descriptor", .older_names = "tt.reinterpret_tensor_descriptor",
     .operands = "src:" POINTER, .results = "result:!tt.tensordesc",
     .syntax = "$src attr-dict : type($src) to type($result)", .summary = "The descriptor at an address."},
    {"ttng.tensor_desc_to_tma_ptr", .operands = "src:!tt.tensordesc", .results = "result:" POINTER,
     .syntax = "$src attr-dict : type($src) to type($result)", .summary = "The address of a descriptor."},
};

const TcDialect tc_dialect_ttng = {"ttng", "triton_nvidia_gpu", .ops = ops, .op_count = TC_COUNT(ops)};
