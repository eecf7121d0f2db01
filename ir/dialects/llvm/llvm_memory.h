// What the attributes of the LLVM dialect's memory ops mean.
#pragma once

#include "ir/dialects/llvm/llvm_types.h"

// The bits of llvm.getelementptr's `noWrapFlags`.
enum { TC_GEP_IN_BOUNDS = 1, TC_GEP_NO_SIGNED_WRAP = 2, TC_GEP_NO_UNSIGNED_WRAP = 4 };

// The address moves by an index times a size.
typedef struct TcGepTerm {
  int operand; // The index; 0 if that is the constant.
  int64_t index;
  int64_t size;
} TcGepTerm;

typedef TC_LIST(TcGepTerm) TcGepTerms;

// Appends. False if an index names no member.
bool tc_llvm_gep_terms(const TcOp *gep, TcArena *arena, TcGepTerms *terms);

typedef enum TcLlvmOrdering {
  TC_LLVM_NOT_ATOMIC = 0,
  TC_LLVM_MONOTONIC = 2,
  TC_LLVM_ACQUIRE = 4,
  TC_LLVM_RELEASE,
  TC_LLVM_ACQ_REL,
  TC_LLVM_SEQ_CST,
} TcLlvmOrdering;

static inline bool tc_llvm_acquires(int64_t ordering) {
  return ordering == TC_LLVM_ACQUIRE || ordering >= TC_LLVM_ACQ_REL;
}

static inline bool tc_llvm_releases(int64_t ordering) {
  return ordering >= TC_LLVM_RELEASE;
}
