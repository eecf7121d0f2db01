// What the rows of Triton's dialects share with one another, and with those who read their ops.
#pragma once

#include "ir/op.h"

enum { TC_TT_MAX_DESCRIPTOR_RANK = 5 };

// The numbers are Triton's.
typedef enum TcTritonAtomic {
  TC_TT_ATOMIC_AND = 1,
  TC_TT_ATOMIC_OR,
  TC_TT_ATOMIC_XOR,
  TC_TT_ATOMIC_ADD,
  TC_TT_ATOMIC_FADD,
  TC_TT_ATOMIC_MAX,
  TC_TT_ATOMIC_MIN,
  TC_TT_ATOMIC_UMAX,
  TC_TT_ATOMIC_UMIN,
  TC_TT_ATOMIC_EXCH,
} TcTritonAtomic;

typedef enum TcTritonReduction {
  TC_TT_REDUCE_ADD = 1,
  TC_TT_REDUCE_MIN,
  TC_TT_REDUCE_MAX,
  TC_TT_REDUCE_INC,
  TC_TT_REDUCE_DEC,
  TC_TT_REDUCE_AND,
  TC_TT_REDUCE_OR,
  TC_TT_REDUCE_XOR,
} TcTritonReduction;

typedef enum TcTritonScope { TC_TT_GPU = 1, TC_TT_CTA, TC_TT_SYSTEM } TcTritonScope;
typedef enum TcTritonPrecision { TC_TT_TF32, TC_TT_TF32X3, TC_TT_IEEE, TC_TT_BF16X3, TC_TT_BF16X6 } TcTritonPrecision;
typedef enum TcTritonOrdering { TC_TT_RELAXED = 1, TC_TT_ACQUIRE, TC_TT_RELEASE, TC_TT_ACQ_REL } TcTritonOrdering;
typedef enum TcTritonPadding { TC_TT_PAD_NOTHING, TC_TT_PAD_ZERO, TC_TT_PAD_NAN } TcTritonPadding;
typedef enum TcTritonRounding { TC_TT_RTZ, TC_TT_RTNE } TcTritonRounding;

// What ttg.barrier orders: the bits of its `addrSpace`.
typedef enum TcTritonAddressSpace {
  TC_TT_SPACE_LOCAL = 1 << 0,
  TC_TT_SPACE_GLOBAL_READ = 1 << 1,
  TC_TT_SPACE_GLOBAL_WRITE = 1 << 2,
  TC_TT_SPACE_TENSOR_READ = 1 << 3,
  TC_TT_SPACE_TENSOR_WRITE = 1 << 4,
  TC_TT_SPACE_ALL = (1 << 5) - 1,
} TcTritonAddressSpace;

#define TC_TT_CACHE_ATTRIBUTES                                                                                         \
  "cache:enum32(_,none,ca,cg,wb,cs,wt,cv)? evict:enum32(_,evict_normal,evict_first,evict_last)? cachePolicy:any?"
#define TC_TT_CACHE_SYNTAX "{cacheModifier = $cache} {evictionPolicy = $evict}"
#define TC_TT_ORDERING_ATTRIBUTES "sem:enum32(_,relaxed,acquire,release,acq_rel)? scope:enum32(_,gpu,cta,sys)?"
#define TC_TT_UPDATE_ATTRIBUTE "atomic_rmw_op:enum32(_,and,or,xor,add,fadd,max,min,umax,umin,exch)"
#define TC_TT_SCALED_FORMAT "enum32(e4m3,e5m2,e2m3,e3m2,e2m1,bf16,fp16)"
#define TC_TT_PRECISION_ATTRIBUTE "inputPrecision:enum32(tf32,tf32x3,ieee,bf16x3,bf16x6)?"
#define TC_TT_REDUCTION_ATTRIBUTE "kind:enum32(_,add,min,max,inc,dec,and,or,xor)"
// The syntax of an op from `src` to `result`.
#define TC_TT_CONVERSION_SYNTAX                                                                                        \
  .syntax = "$src attr-dict : type($src) -> type($result)", .older_syntax = {"$src attr-dict : functional-type"}

// Attributes of a kernel's arguments, which say what the host knows and Triton's IR does not.
// The size and the byte stride of each dimension of a pointer's view, by falling stride.
#define TC_TT_VIEW_ATTRIBUTE "tilecheck.view"
// The host's descriptor pads with NaN.
#define TC_TT_NAN_PADDING_ATTRIBUTE "tilecheck.pads_with_nan"

// The place of the async token among the op's results, or -1.
int tc_triton_token_result(const TcOp *op);
// Among how many CTAs of a cluster the elements of a memdesc are shared out.
int64_t tc_triton_cta_split(const TcType *memdesc);
// The type that holds the shape and element of a block pointer's or a descriptor's block. NULL for other types.
const TcType *tc_triton_block_type(const TcType *type);
// The format that tt.dot_scaled's attribute `a_elem_type` or `b_elem_type` names.
const TcFloatFormat *tc_triton_scaled_format(int64_t number);

// For verify hooks.

// Every operand and result has a static shape with no empty dimension.
bool tc_triton_verify_static(const TcOp *op, TcError *error);
bool tc_triton_verify_shape(const TcOp *op, const TcValue *value, int rank, const int64_t *shape, TcError *error);
bool tc_triton_verify_same_count(const TcOp *op, TcError *error);
bool tc_triton_verify_transpose(const TcOp *op, TcError *error);
// The attribute `atomic_rmw_op` suits the result's elements.
bool tc_triton_verify_update(const TcOp *op, TcError *error);
// Of the groups `a`, `b` and `c`.
bool tc_triton_verify_dot(const TcOp *op, TcError *error);
// `data` holds one block of the descriptor `desc`, and the group `indices` says where that starts.
bool tc_triton_verify_block_access(const TcOp *op, const TcValue *data, TcError *error);
// `data` holds one row of the descriptor `desc` for each of `x_offsets`.
bool tc_triton_verify_row_access(const TcOp *op, const TcValue *data, TcError *error);

// Whether the op is a reshape that may permute its lanes. Triton's own passes mark those whose order they have fixed.
static inline bool tc_triton_may_reorder(const TcOp *op) {
  if (tc_op_is(op, TC_OP_TT_CAT)) return true;
  return tc_op_is(op, TC_OP_TT_RESHAPE) && tc_op_flag(op, "allow_reorder") && !tc_op_flag(op, "efficient_layout");
}

// An upgrade hook that turns Triton 2's `allowTF32` into `inputPrecision`.
bool tc_triton_upgrade_dot(TcParser *parser, TcOpDraft *draft);
