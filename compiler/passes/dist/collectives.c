#include "compiler/passes/dist/collectives.h"

#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/tiles.h"
#include "compiler/passes/dist/distributed.h"
#include "compiler/passes/dist/staging.h"

typedef struct Collective {
  TcOp *op;
  TcBuilder builder;
  TcValue *rank;
  TcValue *size;
} Collective;

static Collective open_collective(TcOp *op) {
  Collective collective = {.op = op, .builder = tc_builder_before(op)};
  collective.rank = tc_build_dist_query(&collective.builder, TC_OP_DIST_RANK);
  collective.size = tc_build_dist_query(&collective.builder, TC_OP_DIST_SIZE);
  return collective;
}

// Opens a loop over all members but the first, and gives the member.
static TcValue *add_later_members(TcLoopNest *nest, TcValue *size) {
  TcValue *one = tc_build_index(&nest->inside, 1);
  TcValue *index = tc_nest_add_loop(nest, tc_index_sub(&nest->inside, size, one), 1);
  return tc_index_add(&nest->inside, index, one);
}

// Gives a builder for what runs only if the comparison holds.
static TcBuilder only_if(const TcBuilder *builder, TcValue *a, TcIntPredicate predicate, TcValue *b) {
  TcBuilder branches[2];
  tc_nest_if(builder, tc_build_folded_compare(builder, predicate, a, b), NULL, branches);
  for (int i = 0; i < 2; i++) tc_nest_yield(&branches[i], (TcValueList){0});
  branches[0].before = branches[0].block->last;
  return branches[0];
}

static void build_signal(const TcBuilder *builder, TcOpId id, TcValue *peer) {
  TcContext *context = builder->context;
  const TcAttr *signal = tc_attr_int(context, tc_type_integer(context, 32), TC_DIST_FIRST_COMPILER_SIGNAL);
  tc_build(builder, id, &(TcOpDraft){.operands = {TC_VALUES(peer)}, .attributes = TC_ATTRS({"signal", signal})});
}

static void signal_later_members(const TcBuilder *builder, TcOpId id, TcValue *size) {
  TcLoopNest nest = tc_nest_open(builder, (TcValueList){0});
  build_signal(&nest.inside, id, add_later_members(&nest, size));
  tc_nest_close(&nest, (TcValueList){0});
}

// The first member hears from all the others, then lets them go. That takes 2 (size - 1) signals.
static void build_barrier(const Collective *collective) {
  TcValue *first = tc_build_index(&collective->builder, 0);
  TcBuilder leader = only_if(&collective->builder, collective->rank, TC_EQ, first);
  signal_later_members(&leader, TC_OP_DIST_WAIT, collective->size);
  signal_later_members(&leader, TC_OP_DIST_NOTIFY, collective->size);
  TcBuilder follower = only_if(&collective->builder, collective->rank, TC_NE, first);
  build_signal(&follower, TC_OP_DIST_NOTIFY, first);
  build_signal(&follower, TC_OP_DIST_WAIT, first);
}

static TcValue *combine(const TcBuilder *builder, const TcOp *op, TcValue *so_far, TcValue *next) {
  const char *name = tc_arena_format(&op->context->arena, "arith.%.*s", TC_SPAN_ARGS(tc_dist_reduction(op)));
  return tc_build_value(builder, tc_op_id_named(name), so_far->type, TC_VALUES(so_far, next));
}

// The offsets of one row of a window, or of all of it if `row` is NULL.
static const TcAttr *box_offsets(TcContext *context, const TcValue *window, const TcValue *row) {
  int64_t offsets[TC_MAX_RANK] = {row ? TC_DYNAMIC : 0};
  return tc_attr_int_array(context, 64, (TcIntList){offsets, window->type->rank, 0});
}

static TcValue *get_box(const TcBuilder *builder, TcValue *window, TcValue *row, TcValue *peer) {
  const TcType *whole = window->type;
  int dropped = row ? 1 : 0;
  TcOpDraft draft = {
      .operands = {TC_VALUES(window), tc_optional_operand(&row), TC_VALUES(peer)},
      .results = TC_TYPES(tc_type_shaped(builder->context, TC_TYPE_TENSOR, whole->rank - dropped,
                                         whole->shape + dropped, whole->element)),
      .attributes = TC_ATTRS({"static_offsets", box_offsets(builder->context, window, row)}),
  };
  return tc_op_result(tc_build(builder, TC_OP_DIST_GET, &draft));
}

static void put_own_box(const TcBuilder *builder, TcValue *window, TcValue *row, TcValue *value) {
  TcOpDraft draft = {
      .operands = {TC_VALUES(window), tc_optional_operand(&row), {0}, {0}, TC_VALUES(value)},
      .attributes = TC_ATTRS({"static_offsets", box_offsets(builder->context, window, row)}),
  };
  tc_build(builder, TC_OP_DIST_PUT, &draft);
}

static void copy_from_root(const Collective *collective) {
  TcValue *window = tc_op_operand(collective->op, "window");
  TcValue *root = tc_op_operand(collective->op, "root");
  TcBuilder receiver = only_if(&collective->builder, collective->rank, TC_NE, root);
  put_own_box(&receiver, window, NULL, get_box(&receiver, window, NULL, root));
}

static void gather_rows(const Collective *collective) {
  TcLoopNest nest = tc_nest_open(&collective->builder, (TcValueList){0});
  TcValue *member = tc_nest_add_loop(&nest, collective->size, 1);
  TcValue *row = get_box(&nest.inside, tc_op_operand(collective->op, "source"), NULL, member);
  put_own_box(&nest.inside, tc_op_operand(collective->op, "target"), member, row);
  tc_nest_close(&nest, (TcValueList){0});
}

static void reduce_own_row(const Collective *collective) {
  const TcBuilder *builder = &collective->builder;
  TcValue *source = tc_op_operand(collective->op, "source");
  TcValueList first = TC_VALUES(get_box(builder, source, collective->rank, tc_build_index(builder, 0)));
  TcLoopNest nest = tc_nest_open(builder, first);
  TcValue *row = get_box(&nest.inside, source, collective->rank, add_later_members(&nest, collective->size));
  TcValueList next = TC_VALUES(combine(&nest.inside, collective->op, nest.carried.items[0], row));
  put_own_box(builder, tc_op_operand(collective->op, "target"), NULL, tc_nest_close(&nest, next).items[0]);
}

void tc_lower_tensor_collective(TcOp *op) {
  Collective collective = open_collective(op);
  build_barrier(&collective);
  if (tc_op_is(op, TC_OP_DIST_BROADCAST)) copy_from_root(&collective);
  if (tc_op_is(op, TC_OP_DIST_ALLGATHER)) gather_rows(&collective);
  if (tc_op_is(op, TC_OP_DIST_REDUCE_SCATTER)) reduce_own_row(&collective);
  if (!tc_op_is(op, TC_OP_DIST_BARRIER)) build_barrier(&collective);
  tc_op_erase(op);
}

static TcValue *reduce_chunk(const Collective *collective, const TcChunks *chunks) {
  const TcBuilder *builder = &chunks->nest.inside;
  TcValueList first = TC_VALUES(tc_chunk_load(chunks, tc_build_index(builder, 0)));
  TcChunks inner = *chunks;
  inner.nest = tc_nest_open(builder, first);
  TcValue *term = tc_chunk_load(&inner, add_later_members(&inner.nest, collective->size));
  TcValueList next = TC_VALUES(combine(&inner.nest.inside, collective->op, inner.nest.carried.items[0], term));
  return tc_nest_close(&inner.nest, next).items[0];
}

// Chunks are dealt to the members in turn. In one sweep each reduces its own; in the other it fetches the rest.
static void sweep_chunks(const Collective *collective, bool reduces, int64_t capacity) {
  const TcBuilder *builder = &collective->builder;
  TcValue *window = tc_op_operand(collective->op, "window");
  const TcType *pointer = tc_type_pointer(builder->context, window->type->element);
  TcValue *own_window = tc_build_value(builder, TC_OP_DIST_POINTER, pointer, TC_VALUES(window));
  TcChunks chunks = tc_chunks_open(builder, window, tc_build_index(builder, 0), window->type, capacity);
  chunks.local.base = own_window;

  TcBuilder *inside = &chunks.nest.inside;
  const TcType *index = collective->size->type;
  TcValue *lanes = tc_build_index(inside, tc_type_element_count(chunks.tile));
  TcValue *number = tc_build_folded(inside, TC_OP_ARITH_DIVUI, index, TC_VALUES(chunks.local.offset, lanes));
  TcValue *owner = tc_build_folded(inside, TC_OP_ARITH_REMUI, index, TC_VALUES(number, collective->size));
  *inside = only_if(inside, collective->rank, reduces ? TC_EQ : TC_NE, owner);
  TcValue *tile = reduces ? reduce_chunk(collective, &chunks) : tc_chunk_load(&chunks, owner);
  tc_build_tile_write(inside, &chunks.local, tile);
  tc_nest_close(&chunks.nest, (TcValueList){0});
}

void tc_lower_allreduce(TcOp *op, int64_t capacity) {
  Collective collective = open_collective(op);
  build_barrier(&collective);
  sweep_chunks(&collective, true, capacity);
  build_barrier(&collective);
  sweep_chunks(&collective, false, capacity);
  build_barrier(&collective);
  tc_op_erase(op);
}
