// Memref values: views of buffers. Each function that returns false or NULL has recorded a finding.
#pragma once

#include "interpreter/memory/memory.h"
#include "interpreter/values/shapes.h"

// A scalar, or a vector of several.
typedef struct TcMemrefElement {
  TcScalarType scalar;
  int64_t lanes;
  int64_t bytes;
} TcMemrefElement;

TcMemrefElement tc_memref_element(const TcType *memref);

// An operand that is a memref. Finds one that is poison.
static inline const TcData *tc_in_memref(TcExec *exec, const TcStep *step, int operand) {
  const TcData *memref = tc_in(exec, step, operand);
  if (!tc_lane_poison(memref, 0)) return memref;
  tc_poison_used(exec, memref->poison[0], -1, "memref");
  return NULL;
}

// The position in its buffer of the element that a memref's indices, which are the next operands, name.
bool tc_locate_element(TcExec *exec, const TcStep *step, int operand, int64_t *position);

// Gives a view the type's layout, choosing what it leaves open so that no two elements meet. Returns the number of
// scalars that its buffer needs.
int64_t tc_lay_out_memref(const TcType *type, TcShape shape, TcView *view);
// The first result. Finds a shape or a layout that its type rules out.
bool tc_out_memref(TcExec *exec, const TcStep *step, TcView view, TcShape shape);
// The first result, in a new buffer that is laid out as its type says.
const TcData *tc_out_allocated(TcExec *exec, const TcStep *step, TcStorage storage, TcShape shape);

// All the elements, as a temporary. Vectors add a last axis.
TcData *tc_read_memref(TcExec *exec, const TcType *type, const TcData *memref);
bool tc_write_memref(TcExec *exec, const TcType *type, const TcData *memref, const TcData *contents);
bool tc_copy_memref(TcExec *exec, const TcType *type, const TcData *from, const TcData *to);

// Whether the stretches of a buffer that two memrefs span have a byte in common.
bool tc_memrefs_may_overlap(const TcData *a, int64_t a_element_bytes, const TcData *b, int64_t b_element_bytes);
// Whether two memrefs with elements of one size have an element in common.
bool tc_memrefs_overlap(TcExec *exec, const TcData *a, const TcData *b, bool *overlap);
