#include "compiler/passes/tensor/generic.h"

#include "compiler/build/containers.h"

TcOp *tc_generic_build(const TcBuilder *builder, const TcStructured *shape, TcBuilder *inside) {
  TcContext *context = builder->context;
  TcOpDraft draft = {
      .operands = {shape->inputs, shape->outputs},
      .attributes =
          tc_generic_attributes(context, shape->maps, shape->inputs.count + shape->outputs.count, shape->is_reduction),
  };
  if (shape->outputs.count > 0 && shape->outputs.items[0]->type->kind == TC_TYPE_TENSOR) {
    draft.results = tc_types_of(&context->arena, shape->outputs);
  }
  TcOp *op = tc_build(builder, TC_OP_LINALG_GENERIC, &draft);
  TcBlock *body = tc_region_add_block(context, op->regions.items[0], (TcTypeList){0});
  for (int i = 0; i < op->operands.count; i++) {
    const TcType *type = op->operands.items[i]->type;
    tc_block_add_argument(context, body, type->kind == TC_TYPE_VECTOR ? type : tc_element_type(type));
  }
  *inside = tc_builder_in(builder, body);
  return op;
}

TcOp *tc_generic_build_map(const TcBuilder *builder, TcValueList inputs, TcValueList outputs, TcBuilder *inside) {
  TcArena *arena = &builder->context->arena;
  int rank = outputs.items[0]->type->rank;
  TcAffineMap *maps = TC_NEW_ARRAY(arena, TcAffineMap, inputs.count + outputs.count);
  for (int i = 0; i < inputs.count + outputs.count; i++) {
    bool is_scalar = i < inputs.count && !tc_type_is_shaped(inputs.items[i]->type);
    maps[i] = is_scalar ? (TcAffineMap){.dimension_count = rank} : tc_affine_identity(arena, rank);
  }
  TcStructured shape = {.inputs = inputs, .outputs = outputs, .loop_count = rank, .maps = maps};
  return tc_generic_build(builder, &shape, inside);
}

void tc_generic_yield(const TcBuilder *inside, TcValueList values) {
  tc_build(inside, TC_OP_LINALG_YIELD, &(TcOpDraft){.operands = {values}});
}

TcValueList tc_generic_indices(const TcBuilder *inside, int count) {
  TcContext *context = inside->context;
  TcValueList indices = {0};
  for (int i = 0; i < count; i++) {
    TcOpDraft draft = {
        .results = TC_TYPES(tc_type_index(context)),
        .attributes = TC_ATTRS({"dim", tc_attr_int(context, tc_type_integer(context, 64), i)}),
    };
    TC_PUSH(&context->arena, &indices, tc_op_result(tc_build(inside, TC_OP_LINALG_INDEX, &draft)));
  }
  return indices;
}

TcValue *tc_generic_outcome(const TcOp *op) {
  return op->results.count > 0 ? tc_op_result(op) : op->operands.items[op->operands.count - 1];
}

TcValue *tc_generic_fill(const TcBuilder *builder, TcValue *value, TcValue *output) {
  TcBuilder inside;
  TcOp *fill = tc_generic_build_map(builder, (TcValueList){0}, TC_VALUES(output), &inside);
  tc_generic_yield(&inside, TC_VALUES(value));
  return tc_generic_outcome(fill);
}

TcValueList tc_generic_extents(const TcBuilder *builder, const TcOp *op, const TcStructured *structured) {
  TcValueList extents = {0};
  for (int loop = 0; loop < structured->loop_count; loop++) {
    int64_t size = tc_loop_static_size(structured, loop);
    TcOperandAxis source = tc_loop_source(structured, loop);
    TC_PUSH(&builder->context->arena, &extents,
            size == TC_DYNAMIC ? tc_container_size(builder, op->operands.items[source.operand], source.axis)
                               : tc_build_index(builder, size));
  }
  return extents;
}

TcOpList tc_generic_index_ops(TcArena *arena, const TcOp *op) {
  TcOpList inner = tc_op_collect(arena, op);
  TcOpList found = {0};
  for (int i = 0; i < inner.count; i++) {
    if (!tc_op_is(inner.items[i], TC_OP_LINALG_INDEX)) continue;
    const TcOp *owner = tc_op_parent(inner.items[i]);
    while (owner != op && !tc_is_structured(owner)) owner = tc_op_parent(owner);
    if (owner == op) TC_PUSH(arena, &found, inner.items[i]);
  }
  return found;
}

bool tc_generic_map_is_bijective(const TcAffineMap *map) {
  bool is_seen[TC_MAX_LOOPS] = {0};
  for (int i = 0; i < map->results.count; i++) {
    const TcAffineExpr *result = map->results.items[i];
    if (result->kind != TC_AFFINE_DIMENSION || is_seen[result->value]) return false;
    is_seen[result->value] = true;
  }
  return map->results.count == map->dimension_count;
}

bool tc_generic_overwrites(const TcStructured *structured, int output) {
  int operand = structured->inputs.count + output;
  return !structured->body->arguments.items[operand]->uses && tc_generic_map_is_bijective(&structured->maps[operand]);
}
