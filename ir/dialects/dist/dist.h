// Reading the ops of the dist dialect, which docs/reference/dist-dialect.md specifies.
#pragma once

#include "ir/op.h"

enum {
  TC_DIST_FORMAT_VERSION = 1,
  TC_DIST_SIGNALS = 16,
  TC_DIST_FIRST_COMPILER_SIGNAL = 8, // This and the later ones are kept for lowered collectives.
};

// Each is named after the arith op that combines two elements.
#define TC_DIST_REDUCTIONS "enum32(addi,muli,andi,ori,xori,maxsi,minsi,maxui,minui,addf,mulf,maximumf,minimumf)"

static inline TcSpan tc_dist_reduction(const TcOp *op) {
  return tc_enum_word(TC_DIST_REDUCTIONS, tc_op_int(op, "kind", 0));
}

static inline bool tc_type_is_window(const TcType *type) {
  return tc_type_is_named(type, "dist.tensor");
}

// "host", "orchestration", "kernel", "spmd" or "group". A function that does not say is a kernel.
static inline const char *tc_dist_function_kind(const TcOp *function) {
  const char *kind = tc_op_string(function, "dist.kind");
  return kind ? kind : "kernel";
}

// "in", "out" or "inout", for an argument of a dist.submit.
static inline const char *tc_dist_direction(const TcOp *submit, int argument) {
  return tc_op_attr(submit, "directions")->elements.items[argument]->string;
}
