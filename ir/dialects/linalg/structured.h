// Any structured linalg op, named or not, seen as a linalg.generic.
#pragma once

#include "ir/op.h"

enum { TC_MAX_LOOPS = TC_MAX_RANK };

// The op's operands are its inputs (scalars, tensors or memrefs), then its outputs (all tensors or all memrefs).
// On tensors it has one result for each output.
typedef struct TcStructured {
  TcValueList inputs;
  TcValueList outputs;
  int loop_count;
  bool is_reduction[TC_MAX_LOOPS];
  const TcAffineMap *maps; // One for each operand, from the loops to its indices. They have no symbols.
  TcBlock *body;           // Takes an element of each operand, and yields one for each output.
} TcStructured;

// False for linalg.softmax, pack and unpack, and for NULL.
bool tc_is_structured(const TcOp *op);
// Of a verified op. The maps live in the arena.
TcStructured tc_structured(TcArena *arena, const TcOp *op);

typedef struct TcOperandAxis {
  int operand;
  int axis;
} TcOperandAxis;

// The first axis that the loop alone indexes, and whose size is therefore its trip count. In a verified op there is
// one.
TcOperandAxis tc_loop_source(const TcStructured *structured, int loop);
// The trip count if any operand's type gives it, else TC_DYNAMIC.
int64_t tc_loop_static_size(const TcStructured *structured, int loop);

const TcAttr *tc_iterator_type(TcContext *context, bool is_reduction);
// The attributes of a linalg.generic that has these maps, one for each operand.
TcAttrDict tc_generic_attributes(TcContext *context, const TcAffineMap *maps, int map_count, const bool *is_reduction);

bool tc_verify_structured(const TcOp *op, TcError *error);
