#include "compiler/passes/cpu/lane_loops.h"

#include <inttypes.h>

#include "compiler/build/loop_nest.h"
#include "compiler/build/symbols.h"
#include "compiler/passes/cpu/host_vectors.h"
#include "compiler/passes/cpu/prefetches.h"

enum { MOST_LANES = 256 };

static bool check_fused(TcPassRun *run, TcOpList ops) {
  for (int i = 0; i < ops.count; i++) {
    const TcOp *op = ops.items[i];
    for (int j = 0; j < op->operands.count; j++) {
      const TcValue *operand = op->operands.items[j];
      if (operand->type->kind != TC_TYPE_TENSOR) continue;
      const TcOp *maker = operand->op;
      if (!tc_is_tensor_tile(operand) || !maker || !(tc_computes_lanes_of(maker) || tc_makes_whole_tiles(maker)))
        return tc_op_unsupported(maker ? maker : op, run->error, "cannot be lowered to loops");
    }
  }
  return true;
}

static void erase_with_spills(TcOp *op) {
  for (int i = 0; i < op->results.count; i++) {
    if (op->results.items[i]->uses) tc_op_erase(tc_spill_of(op->results.items[i]));
  }
  tc_op_erase(op);
}

bool tc_lower_to_lane_loops(TcPassRun *run, TcOp *root, bool (*takes)(const TcOp *op),
                            void (*lower)(TcLaneBuilder *lanes, TcOp *op)) {
  int64_t count = tc_pass_int_option(run, "lanes");
  if (count > MOST_LANES || (count & (count - 1)) != 0)
    return tc_error(run->error, "the option 'lanes' must be a power of two up to %d, or 0 for the host's", MOST_LANES);
  TcOpList ops = tc_op_collect(run->scratch, root);
  if (!check_fused(run, ops)) return false;

  TcLaneBuilder lanes = {.run = run, .lanes = count > 0 ? (int)count : tc_host_vectors().lanes};
  // Backwards, so that the ops inside a region are lowered before the region is copied.
  for (int i = ops.count - 1; i > 0; i--) {
    TcOp *op = ops.items[i];
    if (!op->block || !takes(op)) continue;
    lanes.builder = tc_builder_before(op);
    const TcOp *function = tc_function_around(op);
    if (function != lanes.function) {
      tc_map_free(&lanes.constants);
      lanes.constants = (TcMap){0};
      lanes.function = function;
    }
    TcOpList prefetches = lanes.prefetches = tc_prefetches_before(run->scratch, op);
    lower(&lanes, op);
    for (int j = 0; j < prefetches.count; j++) tc_op_erase(prefetches.items[j]);
    erase_with_spills(op);
  }
  tc_map_free(&lanes.constants);
  tc_erase_unused_tiles(run, root);
  return true;
}

// Constants stand once at the start of the function, where they cost no steps inside loops.
TcValue *tc_lane_constant(TcLaneBuilder *lanes, const TcType *type, int64_t bits) {
  TcSpan key = tc_span(tc_arena_format(lanes->run->scratch, "%" PRId64 " %s", bits, type->spelling));
  TcValue *value = tc_map_get(&lanes->constants, key);
  if (value) return value;
  TcContext *context = lanes->builder.context;
  TcAttr scalar = {.kind = type->format ? TC_ATTR_FLOAT : TC_ATTR_INTEGER, .type = type, .integer = bits};
  TcBuilder start = tc_builder_in(&lanes->builder, tc_op_body(lanes->function, 0));
  start.before = start.block->first;
  value = tc_build_constant(&start, tc_type_is_shaped(type) ? tc_attr_dense(context, type, TC_INTS(bits))
                                                            : tc_attr_new(context, scalar));
  tc_map_put(&lanes->constants, key, value);
  return value;
}

TcValue *tc_lane_index(TcLaneBuilder *lanes, int64_t value) {
  return tc_lane_constant(lanes, tc_type_index(lanes->builder.context), value);
}

TcValue *tc_lane_add(TcLaneBuilder *lanes, TcValue *index, int64_t amount) {
  int64_t known = 0;
  if (tc_value_is_int_constant(index, &known)) return tc_lane_index(lanes, known + amount);
  return tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(index, tc_lane_index(lanes, amount)));
}

TcValue *tc_lane_add_multiple(TcLaneBuilder *lanes, TcValue *sum, TcValue *index, int64_t factor) {
  TcValue *product = tc_lane_arithmetic(lanes, TC_OP_ARITH_MULI, TC_VALUES(index, tc_lane_index(lanes, factor)));
  return tc_lane_arithmetic(lanes, TC_OP_ARITH_ADDI, TC_VALUES(sum, product));
}

const TcType *tc_register_type(TcContext *context, const TcType *element, int64_t count) {
  return count == 1 ? element : tc_type_shaped(context, TC_TYPE_VECTOR, 1, &count, element);
}

TcValue *tc_lane_spread(TcLaneBuilder *lanes, TcValue *value, int64_t count) {
  if (count == 1 || value->type->kind == TC_TYPE_VECTOR) return value;
  const TcType *type = tc_register_type(lanes->builder.context, value->type, count);
  if (tc_op_is(value->op, TC_OP_ARITH_CONSTANT))
    return tc_lane_constant(lanes, type, tc_op_attr(value->op, "value")->integer);
  return tc_build_value(&lanes->builder, TC_OP_TILE_BROADCAST, type, TC_VALUES(value));
}

static int64_t lane_count(TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (values.items[i]->type->kind == TC_TYPE_VECTOR) return values.items[i]->type->shape[0];
  }
  return 1;
}

static TcValueList spread_all(TcLaneBuilder *lanes, TcValueList values) {
  TcValueList spread = {0};
  for (int i = 0; i < values.count; i++)
    TC_PUSH(lanes->run->scratch, &spread, tc_lane_spread(lanes, values.items[i], lane_count(values)));
  return spread;
}

static bool is_constant(const TcValue *value, int64_t expected) {
  int64_t known = 0;
  return tc_value_is_int_constant(value, &known) && known == expected && value->type->kind != TC_TYPE_VECTOR;
}

TcValue *tc_lane_arithmetic(TcLaneBuilder *lanes, TcOpId id, TcValueList operands) {
  bool is_sum = id == TC_OP_ARITH_ADDI;
  bool is_product = id == TC_OP_ARITH_MULI;
  for (int i = 0; i < 2 && (is_sum || is_product); i++) {
    if (is_constant(operands.items[i], is_sum ? 0 : 1)) return operands.items[1 - i];
    if (is_product && is_constant(operands.items[i], 0)) return operands.items[i];
  }
  return tc_build_value(&lanes->builder, id, NULL, spread_all(lanes, operands));
}

TcOp *tc_lane_apply(TcLaneBuilder *lanes, const TcOp *op, TcValueList operands) {
  TcContext *context = op->context;
  TcOpDraft draft = {.operands = {spread_all(lanes, operands)}, .attributes = op->attributes};
  for (int i = 0; i < op->results.count; i++) {
    const TcType *element = tc_element_type(op->results.items[i]->type);
    TC_PUSH(lanes->run->scratch, &draft.results, tc_register_type(context, element, lane_count(operands)));
  }
  TcBuilder builder = lanes->builder;
  builder.origin = op->origin;
  return tc_build(&builder, tc_op_id(op), &draft);
}

TcCountedLoop tc_lane_loop_begin(TcLaneBuilder *lanes, int64_t from, int64_t to, int64_t step, TcValueList initial) {
  if (to - from <= step) return (TcCountedLoop){.index = tc_lane_index(lanes, from), .carried = initial};
  TcValueList bounds = TC_VALUES(tc_lane_index(lanes, from), tc_lane_index(lanes, to), tc_lane_index(lanes, step));
  lanes->builder = tc_open_loop(&lanes->builder, bounds, initial);
  const TcBlock *body = lanes->builder.block;
  return (TcCountedLoop){body->region->op, body->arguments.items[0], tc_values_from(body->arguments, 1)};
}

TcValueList tc_lane_loop_end(TcLaneBuilder *lanes, const TcCountedLoop *loop, TcValueList next) {
  if (!loop->op) return next;
  tc_nest_yield(&lanes->builder, next);
  lanes->builder = tc_builder_after(loop->op);
  return loop->op->results;
}

typedef struct Nest {
  const TcType *tile;
  const int64_t *sizes;
  TcChunkVisitor *visit;
  const void *subject;
  TcOpList prefetches;
} Nest;

static int64_t chunk_size(const Nest *nest, int dimension) {
  return nest->sizes[dimension] > 0 ? nest->sizes[dimension] : 1;
}

static int64_t chunks_along(const Nest *nest, int dimension) {
  return (nest->tile->shape[dimension] - 1) / chunk_size(nest, dimension) + 1;
}

static int64_t chunk_count(const Nest *nest) {
  int64_t count = 1;
  for (int i = 0; i < nest->tile->rank; i++) count *= chunks_along(nest, i);
  return count;
}

static void prefetch_share(TcLaneBuilder *lanes, const Nest *nest, const TcChunk *chunk) {
  TcValue *number = tc_lane_index(lanes, 0);
  for (int i = 0; i < nest->tile->rank; i++) {
    TcValueList division = TC_VALUES(chunk->index[i], tc_lane_index(lanes, chunk_size(nest, i)));
    number = tc_lane_add_multiple(lanes, tc_lane_arithmetic(lanes, TC_OP_ARITH_DIVUI, division), number,
                                  chunks_along(nest, i));
  }
  for (int i = 0; i < nest->prefetches.count; i++)
    tc_build_prefetch_share(lanes, nest->prefetches.items[i], number, chunk_count(nest));
}

static void build_nest(TcLaneBuilder *lanes, const Nest *nest, TcChunk chunk, int dimension) {
  if (dimension == nest->tile->rank) {
    if (nest->prefetches.count > 0) prefetch_share(lanes, nest, &chunk);
    nest->visit(lanes, &chunk, nest->subject);
    return;
  }
  int64_t size = chunk_size(nest, dimension);
  int64_t edge = nest->tile->shape[dimension] % size;
  int64_t whole = nest->tile->shape[dimension] - edge;
  if (whole > 0) {
    TcCountedLoop loop = tc_lane_loop_begin(lanes, 0, whole, size, (TcValueList){0});
    chunk.index[dimension] = loop.index;
    chunk.size[dimension] = size;
    build_nest(lanes, nest, chunk, dimension + 1);
    tc_lane_loop_end(lanes, &loop, (TcValueList){0});
  }
  // LLVM carries a vector such as <5 x i32> round a loop lane by lane, and with AVX-512 may never finish its shuffles.
  bool needs_powers_of_two = dimension == tc_lane_axis(nest->tile);
  while (edge > 0) {
    chunk.index[dimension] = tc_lane_index(lanes, nest->tile->shape[dimension] - edge);
    chunk.size[dimension] = needs_powers_of_two ? INT64_C(1) << (63 - __builtin_clzll((uint64_t)edge)) : edge;
    build_nest(lanes, nest, chunk, dimension + 1);
    edge -= chunk.size[dimension];
  }
}

void tc_for_each_chunk(TcLaneBuilder *lanes, const TcType *tile, const int64_t *sizes, TcChunkVisitor *visit,
                       const void *subject) {
  Nest nest = {tile, sizes, visit, subject, {0}};
  if (chunk_count(&nest) > 1) {
    nest.prefetches = lanes->prefetches;
    lanes->prefetches = (TcOpList){0};
  }
  build_nest(lanes, &nest, (TcChunk){0}, 0);
}

TcLaneRun tc_run_of_chunk(const TcChunk *chunk, int axis) {
  int64_t count = axis < 0 ? 1 : chunk->size[axis];
  TcLaneRun run = {.axis = count > 1 ? axis : -1, .count = count};
  for (int i = 0; i < TC_MAX_RANK; i++) run.index[i] = chunk->index[i];
  return run;
}
