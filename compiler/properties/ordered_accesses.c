#include "compiler/passes/cuda/hazards.h"
#include "compiler/property.h"

static bool allows(const TcOp *op) {
  if (tc_op_parent(op)) return true;
  TcArena arena = {0};
  bool has_hazards = tc_has_hazards(&arena, op);
  tc_arena_free(&arena);
  return !has_hazards;
}

const TcProperty tc_property_ordered_accesses = {"ordered-accesses",
                                                 "Barriers separate the accesses of a block that could race.", allows};
