// How the arguments of a function are passed once it has been lowered to the LLVM dialect or to PTX.
//
// A lowered function's type no longer says which pointers are buffers, or what they hold. So it is run through a
// wrapper that has the type from before the lowering, and whose one op, abi.call, converts.
#pragma once

#include "ir/dialects/llvm/llvm_types.h"

// On a pointer argument: it lies in the memory of another buffer. The array has that one's position among the buffers,
// and a number of bytes. The lowered function does not know this.
#define TC_ALIAS_ATTRIBUTE "tilecheck.alias"
// On a pointer argument that the lowered function does not take: its memory is reached through addresses.
#define TC_REACHED_ATTRIBUTE "tilecheck.reached"

bool tc_is_lowered_function(const TcOp *function);
// A lowered function that the threads of a block run.
bool tc_is_lowered_kernel(const TcOp *function);

typedef enum TcPassing {
  TC_PASS_VALUE,
  TC_PASS_POINTER,    // The address of a buffer's first element.
  TC_PASS_DESCRIPTOR, // A memref as its two pointers, offset, sizes and strides.
  TC_PASS_TENSOR_MAP,
  TC_PASS_NOTHING,
} TcPassing;

typedef struct TcConvention {
  TC_LIST(TcPassing) arguments;
  int scratch_count; // Pointers after the arguments. Triton's kernels take global scratch memory, then the profiler's.
} TcConvention;

// `caller` has the attributes of the arguments, and may be NULL. False if no convention fits the callee.
bool tc_find_convention(TcArena *arena, TcTypeList arguments, const TcOp *caller, const TcOp *callee,
                        TcConvention *convention);
// Whether a lowered value has the leaves of one of this type.
bool tc_is_lowering_of(const TcType *lowered, const TcType *type);

// The wrapper is in the function's context, but is none of its module's ops. `earlier` is the function before it was
// lowered, or an earlier wrapper, in any context. NULL, with an "unsupported" error, if the types cannot be matched.
const TcOp *tc_wrap_like(const TcOp *lowered, const TcOp *earlier, TcError *error);
// The same for a caller that has a convention of its own, so that the types need not match.
const TcOp *tc_make_wrapper(const TcOp *lowered, const TcOp *earlier);
const TcOp *tc_wrap_as(const TcOp *lowered, const TcType *type, TcError *error);
// With no earlier version: the function's own scalars, and pointers to the given types. Where one is NULL, the
// function's attributes or else f32 serve.
const TcOp *tc_wrap_alone(const TcOp *lowered, const TcType *const *pointees, int count, TcError *error);
// The lowered function if this is a wrapper; else NULL.
const TcOp *tc_wrapped_function(const TcOp *function);
