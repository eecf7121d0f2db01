#include "checker/compare/shared_buffers.h"

#include "checker/compare/hazards.h"

// The pointers that are made from one argument.
typedef struct Search {
  TcArena *arena;
  TcValueList found;
  TcMap is_found;
  int accesses;
  bool has_store;
} Search;

static void add_pointers(Search *search, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    TcSpan key = {(const char *)&value->id, sizeof value->id};
    if (tc_element_type(value->type)->kind != TC_TYPE_POINTER || tc_map_get(&search->is_found, key)) continue;
    tc_map_put(&search->is_found, key, value);
    TC_PUSH(search->arena, &search->found, value);
  }
}

// What goes into a loop or a branch may come out of it anywhere.
static void follow_use(Search *search, const TcOp *user) {
  search->accesses += tc_is_triton_access(user);
  search->has_store |= tc_is_triton_store(user);
  const TcOp *op = user->next || tc_op_has_trait(tc_op_parent(user), TC_FUNCTION) ? user : tc_op_parent(user);
  add_pointers(search, op->results);
  for (int i = 0; i < op->regions.count; i++) {
    if (tc_op_body(op, i)) add_pointers(search, tc_op_body(op, i)->arguments);
  }
}

static bool hides_pointers(const TcOp *op) {
  return tc_op_is(op, TC_OP_TT_INT_TO_PTR) || tc_op_has_trait(op, TC_CALL) || op->successors.count > 0;
}

bool tc_may_revisit_stored_buffer(const TcOp *entry) {
  TcArena arena = {0};
  TcOpList ops = tc_op_collect(&arena, entry);
  bool may_revisit = false;
  for (int i = 0; i < ops.count; i++) may_revisit |= hides_pointers(ops.items[i]);
  TcValueList arguments = tc_op_body(entry, 0)->arguments;
  for (int i = 0; i < arguments.count && !may_revisit; i++) {
    Search search = {.arena = &arena};
    add_pointers(&search, tc_values_slice(arguments, i, 1));
    for (int next = 0; next < search.found.count; next++) {
      for (const TcUse *use = search.found.items[next]->uses; use; use = use->next) follow_use(&search, use->user);
    }
    may_revisit = search.has_store && search.accesses > 1;
    tc_map_free(&search.is_found);
  }
  tc_arena_free(&arena);
  return may_revisit;
}
