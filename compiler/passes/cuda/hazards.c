#include "compiler/passes/cuda/hazards.h"

#include "compiler/analysis/buffer_sets.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/cuda/blocks.h"

enum { GLOBAL, SHARED, SPACE_COUNT };

typedef struct Accesses {
  TcBufferSet reads[SPACE_COUNT];
  TcBufferSet writes[SPACE_COUNT];
} Accesses;

static const Accesses everything = {.writes = {TC_ANY_BUFFER, TC_ANY_BUFFER}};

typedef struct Finder {
  TcBufferSets buffers;
  TcOpList views; // Of the function's shared memory.
  bool adds_barriers;
  bool has_hazard;
} Finder;

static int64_t start_of(const TcOp *view) {
  int64_t start = 0;
  tc_value_is_int_constant(view->operands.items[1], &start);
  return start;
}

// Two views overlap if one holds the other's start, so each view has the bits of those whose starts it holds.
static TcBufferSet shared_buffers(const Finder *finder, const TcOp *view) {
  TcBufferSet buffers = 0;
  for (int i = 0; i < finder->views.count; i++) {
    int64_t distance = start_of(finder->views.items[i]) - start_of(view);
    if (distance >= 0 && distance < tc_byte_count(tc_op_result(view)->type)) buffers |= (TcBufferSet)1 << i % 64;
  }
  return buffers;
}

// Without those of the ops within it.
static Accesses accesses_of(Finder *finder, const TcOp *op) {
  if (tc_op_is(op, TC_OP_FUNC_CALL)) return everything;
  if (tc_is_atomic(op) || tc_op_flag(op, "volatile")) return (Accesses){.writes[GLOBAL] = TC_ANY_BUFFER};
  bool is_scalar = tc_op_is(op, TC_OP_MEMREF_LOAD) || tc_op_is(op, TC_OP_MEMREF_STORE);
  if (!is_scalar && !tc_is_tile_read(op) && !tc_is_tile_write(op)) return (Accesses){0};
  const TcValue *base = tc_op_operand(op, is_scalar ? "memref" : "base");
  Accesses accesses = {0};
  TcBufferSet *touched = op->results.count > 0 ? accesses.reads : accesses.writes;
  if (tc_is_shared_view(base->op))
    touched[SHARED] = shared_buffers(finder, base->op);
  else
    touched[GLOBAL] = tc_buffers_of(&finder->buffers, base);
  return accesses;
}

static bool conflict(Accesses a, Accesses b) {
  for (int space = 0; space < SPACE_COUNT; space++) {
    if ((a.writes[space] & (b.reads[space] | b.writes[space])) || (a.reads[space] & b.writes[space])) return true;
  }
  return false;
}

static Accesses either(Accesses a, Accesses b) {
  for (int space = 0; space < SPACE_COUNT; space++) {
    a.reads[space] |= b.reads[space];
    a.writes[space] |= b.writes[space];
  }
  return a;
}

// Each visit takes the accesses that no barrier has followed yet, and gives those that are so afterwards.
static Accesses visit_block(Finder *finder, const TcBlock *block, Accesses pending);

static Accesses visit_loop(Finder *finder, const TcOp *loop, Accesses pending) {
  for (;;) {
    Accesses after_first = visit_block(finder, tc_op_body(loop, 0), pending);
    bool has_test = loop->regions.count > 1;
    Accesses again = either(pending, has_test ? visit_block(finder, tc_op_body(loop, 1), after_first) : after_first);
    if (memcmp(&again, &pending, sizeof pending) == 0) return has_test ? after_first : pending;
    pending = again;
  }
}

// A barrier before a loop is cheaper than one in each iteration.
static Accesses accesses_at_start(Finder *finder, const TcOp *op) {
  if (!tc_op_is(op, TC_OP_SCF_FOR)) return accesses_of(finder, op);
  Accesses accesses = {0};
  TC_EACH_OP (inner, tc_op_body(op, 0)) {
    if (tc_op_is(inner, TC_OP_GPU_BARRIER)) break;
    accesses = either(accesses, accesses_of(finder, inner));
  }
  return accesses;
}

// Nothing is known of what comes before a block that branches reach.
static Accesses visit_regions(Finder *finder, const TcOp *op, Accesses pending) {
  Accesses after = op->regions.count == 2 && tc_op_body(op, 1) ? (Accesses){0} : pending;
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i])
      after = either(after, visit_block(finder, block, block == tc_op_body(op, i) ? pending : everything));
  }
  return after;
}

static Accesses visit_block(Finder *finder, const TcBlock *block, Accesses pending) {
  TC_EACH_OP (op, block) {
    bool needs_barrier = conflict(pending, accesses_at_start(finder, op));
    TcBuilder builder = tc_builder_before(op);
    finder->has_hazard |= needs_barrier;
    if (needs_barrier && finder->adds_barriers) tc_build(&builder, TC_OP_GPU_BARRIER, &(TcOpDraft){0});
    if (needs_barrier || tc_op_is(op, TC_OP_GPU_BARRIER)) pending = (Accesses){0};
    pending = either(pending, accesses_of(finder, op));
    if (tc_op_is(op, TC_OP_SCF_FOR) || tc_op_is(op, TC_OP_SCF_WHILE))
      pending = visit_loop(finder, op, pending);
    else if (tc_op_in_dialect(op, TC_DIALECT_SCF) && !tc_op_has_trait(op, TC_TERMINATOR))
      pending = visit_regions(finder, op, pending);
  }
  return pending;
}

// A call counts as touching everything, so a callee starts after a barrier, and its caller goes on with one.
static bool visit_module(TcArena *arena, const TcOp *module, bool adds_barriers) {
  Finder finder = {.buffers = tc_buffer_sets(arena, module), .adds_barriers = adds_barriers};
  TcOpList functions = tc_functions_in(arena, module);
  for (int i = 0; i < functions.count; i++) {
    if (tc_block_size(functions.items[i]) == 1) continue;
    finder.views = (TcOpList){0};
    TC_EACH_OP (op, tc_op_body(functions.items[i], 0)) {
      if (tc_is_shared_view(op)) TC_PUSH(arena, &finder.views, op);
    }
    visit_regions(&finder, functions.items[i], (Accesses){0});
  }
  return finder.has_hazard;
}

bool tc_has_hazards(TcArena *arena, const TcOp *module) {
  return visit_module(arena, module, false);
}

void tc_separate_hazards(TcArena *arena, TcOp *module) {
  visit_module(arena, module, true);
}
