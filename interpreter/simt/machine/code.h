// The register code of a kernel. Calls are inlined, and a struct or a vector takes a register for each leaf.
#pragma once

#include "interpreter/simt/kernel.h"
#include "ir/dialects/tile/threads.h"

// A register holds the bits of a scalar for each lane, in the canonical form of an integer of that width. 0 is none.
typedef int TcRegister;
typedef TC_LIST(TcRegister) TcRegisters;
#define TC_REGISTERS(...) TC_LIST_OF(TcRegisters, TcRegister, __VA_ARGS__)

typedef uint32_t TcLaneMask;
#define TC_ALL_LANES UINT32_MAX

static inline int tc_next_lane(TcLaneMask lanes, int from) {
  return from + __builtin_ctzll(((uint64_t)lanes | UINT64_C(1) << TC_WARP_SIZE) >> from);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared.
#define TC_EACH_LANE(lane, lanes)                                                                                      \
  for (int lane = tc_next_lane(lanes, 0); lane < TC_WARP_SIZE; lane = tc_next_lane(lanes, lane + 1))
// NOLINTEND(bugprone-macro-parentheses)

typedef enum TcProgress {
  TC_FAILED, // With a finding. It is 0, so that `false` converts to it, and `true` to the next.
  TC_DONE,
  TC_WAITING, // Nothing has been written, and the instruction is to be tried again.
  TC_POLLED,  // Done, but the lanes may be spinning.
} TcProgress;

typedef struct TcWarp TcWarp;
typedef struct TcInstruction TcInstruction;
// `lanes` are those at the instruction whose guard holds. There is at least one.
typedef TcProgress TcRunInstruction(TcWarp *warp, const TcInstruction *instruction, TcLaneMask lanes);

typedef enum TcInstructionKind {
  TC_EFFECT,
  TC_PURE,    // It only makes its results, so it may be dropped if nothing reads them.
  TC_PRIVATE, // It changes nothing that another thread can see.
  TC_BRANCH,
  TC_EXIT,
  TC_LABEL, // Only while the code is built.
} TcInstructionKind;

struct TcInstruction {
  TcRunInstruction *run;
  TcInstructionKind kind;
  bool may_meet_elsewhere; // Its lanes may meet those at another instruction like it, though we cannot run that.
  TcRegister guard;
  TcRegisters results;
  TcRegisters sources;
  const void *plan;
  const TcOp *op;
  int target;  // Of a branch. While the code is built, the number of a label.
  int join;    // Of a branch: where its two paths meet again; -1 if only at the end.
  int stretch; // Which run of instructions with no label or branch within it this is in.
};

typedef struct TcConstant {
  TcRegister target;
  int64_t value;
  TcPoison poison;
} TcConstant;

// A variable in shared memory, or a kernel's parameter.
typedef struct TcExtent {
  int64_t start;
  int64_t size;
} TcExtent;

typedef TC_LIST(TcExtent) TcExtents;

typedef struct TcOpPlace {
  const TcOp *op;
  int stretch;
} TcOpPlace;

struct TcKernel {
  const TcOp *function;
  const char *problem;    // Why it cannot be run, if it cannot,
  const TcOp *problem_op; // and where.

  TC_LIST(TcInstruction) code;
  TC_LIST(TcConstant) constants;
  int register_count;
  int stretch_count;
  TC_LIST(TcOpPlace) op_places; // Tell which ops a run has reached.

  TcExtents parameters;
  int64_t parameter_bytes;
  TcExtents shared_variables;
  int64_t dynamic_shared_start; // 0 if the kernel has no such variable.
  int64_t shared_end;           // Of the variables that have a size.
  int64_t local_bytes;          // For each thread.

  bool is_ptx;
  bool has_copies;      // Triton made it, so threads that hold copies of one element all store them.
  bool has_whole_warps; // It was lowered from tiles, so the lanes of a warp all take one path.
  bool has_fence;
  bool has_mbarriers;
};

enum {
  TC_MOST_INSTRUCTIONS = 1 << 19,
  TC_SHARED_START = 1024, // Swizzles assume this alignment, and a null pointer stays outside.
  TC_MOST_SHARED_BYTES = 227 * 1024,
  TC_MOST_LOCAL_BYTES = 64 * 1024,
  TC_MOST_PARAMETER_BYTES = 32 * 1024,
};

// Where a space that is private to a block or a thread starts among generic addresses. 0 for the others.
static inline uint64_t tc_window_of(TcAddressSpace space) {
  enum { FIRST_NUMBER = (1 << 23) - 4, NUMBER_SHIFT = 40 };
  int number = space == TC_SPACE_SHARED ? 1 : space == TC_SPACE_LOCAL ? 2 : space == TC_SPACE_PARAMETER ? 3 : 0;
  return number ? (uint64_t)(FIRST_NUMBER + number) << NUMBER_SHIFT : 0;
}
