// Computes an element-wise linalg.generic on tensors inside the one that reads it, so that its result needs no buffer.
//
//   %e = linalg.generic ins(%x) { math.exp }      =>    linalg.generic ins(%x) outs(%zero) { math.exp; arith.addf }
//   linalg.generic ins(%e) outs(%zero) { arith.addf }
//
// Nothing is computed twice. Only a producer with no arithmetic (a fill, a transpose, a broadcast) goes into several
// consumers, or into one that reads each of its elements many times.

#include "compiler/build/index_math.h"
#include "compiler/build/loop_nest.h"
#include "compiler/build/rewrite.h"
#include "compiler/pass.h"
#include "compiler/passes/tensor/generic.h"

// Beyond these the tiles of a fused op would have to be small.
enum { MAX_INPUTS = 32, MAX_BODY_OPS = 128 };

typedef struct Fusion {
  TcArena *arena; // The context's, since the new op keeps the maps.
  TcOp *producer_op;
  TcOp *consumer_op;
  TcStructured producer;
  TcStructured consumer;
  int input;          // The consumer's input that the producer makes.
  TcAffineMap points; // From the consumer's loops to the producer's.
  TcValueList inputs; // Of the fused op.
  TC_LIST(TcAffineMap) maps;
} Fusion;

static const TcAffineExpr *substitute(TcArena *arena, const TcAffineExpr *expression, const TcAffineMap *dimensions) {
  if (expression->kind == TC_AFFINE_DIMENSION) return dimensions->results.items[expression->value];
  if (!expression->lhs) return expression;
  return tc_affine_binary(arena, expression->kind, substitute(arena, expression->lhs, dimensions),
                          substitute(arena, expression->rhs, dimensions));
}

// The map that applies `first`, then `second`.
static TcAffineMap compose(TcArena *arena, const TcAffineMap *first, const TcAffineMap *second) {
  TcAffineMap composed = {.dimension_count = first->dimension_count};
  for (int i = 0; i < second->results.count; i++) {
    TC_PUSH(arena, &composed.results, substitute(arena, second->results.items[i], first));
  }
  return composed;
}

static TcAffineMap invert(TcArena *arena, const TcAffineMap *bijection) {
  int64_t positions[TC_MAX_LOOPS];
  for (int i = 0; i < bijection->results.count; i++) positions[bijection->results.items[i]->value] = i;
  return tc_affine_projection(arena, bijection->results.count, (TcIntList){positions, bijection->results.count, 0});
}

// Whether an operand of the consumer is the fused input, or a repetition of it.
static bool is_fused(const Fusion *fusion, int operand) {
  return operand < fusion->consumer.inputs.count &&
         fusion->consumer.inputs.items[operand] == tc_op_result(fusion->producer_op) &&
         tc_affine_maps_equal(&fusion->consumer.maps[operand], &fusion->consumer.maps[fusion->input]);
}

static int length_of(const TcBlock *body) {
  int length = 0;
  for (const TcOp *op = body->first; op != body->last; op = op->next) length++;
  return length;
}

static bool is_worthwhile(const Fusion *fusion) {
  if (length_of(fusion->producer.body) == 0) return true;
  if (length_of(fusion->producer.body) + length_of(fusion->consumer.body) > MAX_BODY_OPS) return false;
  for (const TcUse *use = tc_op_result(fusion->producer_op)->uses; use; use = use->next) {
    if (use->user != fusion->consumer_op || !is_fused(fusion, use->index)) return false;
  }
  return tc_generic_map_is_bijective(&fusion->consumer.maps[fusion->input]);
}

// The position of an input of the fused op, which gains it if it is new.
static int find_input(Fusion *fusion, TcValue *value, TcAffineMap map) {
  for (int i = 0; i < fusion->inputs.count; i++) {
    if (fusion->inputs.items[i] == value && tc_affine_maps_equal(&fusion->maps.items[i], &map)) return i;
  }
  TC_PUSH(fusion->arena, &fusion->inputs, value);
  TC_PUSH(fusion->arena, &fusion->maps, map);
  return fusion->inputs.count - 1;
}

static int producer_input(Fusion *fusion, int i) {
  TcAffineMap map = compose(fusion->arena, &fusion->points, &fusion->producer.maps[i]);
  return find_input(fusion, fusion->producer.inputs.items[i], map);
}

static int consumer_input(Fusion *fusion, int i) {
  return find_input(fusion, fusion->consumer.inputs.items[i], fusion->consumer.maps[i]);
}

// A loop takes its trip count from an axis that it alone indexes, and the fused input may have had the only one.
static bool all_loops_have_sizes(const Fusion *fusion) {
  unsigned sized = 0;
  for (int i = 0; i < fusion->maps.count; i++) {
    for (int j = 0; j < fusion->maps.items[i].results.count; j++) {
      const TcAffineExpr *index = fusion->maps.items[i].results.items[j];
      if (index->kind == TC_AFFINE_DIMENSION) sized |= 1U << index->value;
    }
  }
  return sized + 1 == 1U << fusion->consumer.loop_count;
}

static bool plan_operands(Fusion *fusion) {
  TcAffineMap to_loops = invert(fusion->arena, &fusion->producer.maps[fusion->producer.inputs.count]);
  fusion->points = compose(fusion->arena, &fusion->consumer.maps[fusion->input], &to_loops);
  for (int i = 0; i < fusion->producer.inputs.count; i++) producer_input(fusion, i);
  for (int i = 0; i < fusion->consumer.inputs.count; i++) {
    if (!is_fused(fusion, i)) consumer_input(fusion, i);
  }
  for (int i = fusion->consumer.inputs.count; i < fusion->consumer_op->operands.count; i++) {
    TC_PUSH(fusion->arena, &fusion->maps, fusion->consumer.maps[i]);
  }
  return fusion->inputs.count <= MAX_INPUTS && all_loops_have_sizes(fusion);
}

static TcValue *copy_producer(Fusion *fusion, const TcBuilder *inside) {
  TcValueList arguments = {0};
  for (int i = 0; i < fusion->producer.inputs.count; i++) {
    TC_PUSH(fusion->arena, &arguments, inside->block->arguments.items[producer_input(fusion, i)]);
  }
  TC_PUSH(fusion->arena, &arguments, NULL); // The old output is never read.
  TcValue *element = tc_nest_copy_block(inside, fusion->producer.body, arguments).items[0];

  TcOpList indices = tc_generic_index_ops(fusion->arena, inside->block->region->op);
  for (int i = 0; i < indices.count; i++) {
    TcBuilder here = tc_builder_before(indices.items[i]);
    const TcAffineExpr *point = fusion->points.results.items[tc_op_int(indices.items[i], "dim", 0)];
    TcValue *index = tc_index_evaluate(&here, point, tc_generic_indices(&here, fusion->consumer.loop_count));
    if (element == tc_op_result(indices.items[i])) element = index;
    tc_op_replace(indices.items[i], TC_VALUES(index));
  }
  return element;
}

static TcOp *build_fused(Fusion *fusion) {
  TcStructured shape = fusion->consumer;
  shape.inputs = fusion->inputs;
  shape.maps = fusion->maps.items;
  TcBuilder builder = tc_builder_before(fusion->consumer_op);
  TcBuilder inside;
  TcOp *fused = tc_generic_build(&builder, &shape, &inside);
  TcValue *element = copy_producer(fusion, &inside);

  TcValueList arguments = {0};
  for (int i = 0; i < fusion->consumer_op->operands.count; i++) {
    int output = i - fusion->consumer.inputs.count;
    TcValue **all = inside.block->arguments.items;
    TC_PUSH(fusion->arena, &arguments,
            is_fused(fusion, i) ? element : all[output < 0 ? consumer_input(fusion, i) : shape.inputs.count + output]);
  }
  tc_generic_yield(&inside, tc_nest_copy_block(&inside, fusion->consumer.body, arguments));
  tc_op_replace(fusion->consumer_op, fused->results);
  if (!tc_op_result(fusion->producer_op)->uses) tc_op_erase(fusion->producer_op);
  return fused;
}

// The fused op, or NULL.
static TcOp *fuse_input(TcOp *consumer, int input) {
  TcOp *producer = consumer->operands.items[input]->op;
  if (!tc_op_is(producer, TC_OP_LINALG_GENERIC) || producer->block != consumer->block) return NULL;
  if (producer->results.count != 1 || tc_op_effects(producer) != 0) return NULL;
  TcArena *arena = &consumer->context->arena;
  Fusion fusion = {arena,         producer, consumer, tc_structured(arena, producer), tc_structured(arena, consumer),
                   .input = input};
  if (!tc_generic_overwrites(&fusion.producer, 0) || !is_worthwhile(&fusion) || !plan_operands(&fusion)) return NULL;
  return build_fused(&fusion);
}

// Bodies are copied as they are fused, so the ops listed within them may be gone.
static bool is_in_generic(const TcOp *op) {
  do op = tc_op_parent(op);
  while (op && !tc_op_is(op, TC_OP_LINALG_GENERIC));
  return op != NULL;
}

static bool fuse_elementwise(TcPassRun *run, TcOp *root) {
  TcOpList ops = tc_op_collect(run->scratch, root);
  for (int i = 0; i < ops.count; i++) {
    TcOp *op = ops.items[i];
    if (!tc_op_is(op, TC_OP_LINALG_GENERIC) || op->results.count == 0 || is_in_generic(op)) continue;
    for (int input = 0; input < op->operands.count - op->results.count; input++) {
      TcOp *fused = fuse_input(op, input);
      if (!fused) continue;
      op = fused;
      input = -1;
    }
  }
  return true;
}

const TcPass tc_pass_fuse_elementwise = {
    .name = "fuse-elementwise",
    .summary = "Computes element-wise linalg ops on tensors inside the ops that read them.",
    .needs = "only-generics",
    .creates = "arith",
    .run = fuse_elementwise,
};
