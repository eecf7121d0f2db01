// Finds the first lanes of a tile by repeating, on fewer lanes, the ops that made it.
#include "compiler/analysis/lanes.h"
#include "compiler/build/fold.h"
#include "compiler/build/tiles.h"

TcLanes tc_lanes_create(TcContext *context, TcArena *arena) {
  return (TcLanes){.context = context, .first_built = context->op_count, .arena = arena};
}

void tc_lanes_free(TcLanes *lanes) {
  tc_map_free(&lanes->strides);
  tc_map_free(&lanes->anchors);
}

TcSpan tc_lanes_key(TcLanes *lanes, const TcValue *value, unsigned detail) {
  unsigned key[] = {(unsigned)value->id, detail};
  return (TcSpan){tc_arena_copy(lanes->arena, key, sizeof key), sizeof key};
}

TcBuilder tc_lanes_builder(const TcLanes *lanes, const TcValue *value) {
  const TcOp *place = value->op ? value->op : value->block->region->op;
  TcOp *before = value->op ? value->op->next : value->block->first;
  while (before->id >= lanes->first_built && !tc_op_has_trait(before, TC_TERMINATOR)) before = before->next;
  return (TcBuilder){lanes->context, before->block, before, place->origin};
}

// The next dimension from `dimension` on whose size is not 1; the rank if there is none.
static int next_long_dimension(const TcType *type, int dimension) {
  while (dimension < type->rank && type->shape[dimension] == 1) dimension++;
  return dimension;
}

bool tc_is_dimension_view(const TcOp *op) {
  if (tc_op_is(op, TC_OP_TILE_RESHAPE)) return tc_reshape_keeps_dimensions(op);
  return tc_op_is(op, TC_OP_TILE_BROADCAST) || tc_op_is(op, TC_OP_TILE_TRANSPOSE);
}

int tc_view_source_dimension(const TcOp *view, int dimension) {
  const TcType *source = view->operands.items[0]->type;
  const TcType *result = tc_op_result(view)->type;
  if (result->shape[dimension] == 1 || !tc_type_is_shaped(source)) return -1;
  if (tc_op_is(view, TC_OP_TILE_TRANSPOSE)) return (int)tc_op_ints(view, "permutation").items[dimension];
  if (tc_op_is(view, TC_OP_TILE_BROADCAST)) return source->shape[dimension] == 1 ? -1 : dimension;
  int from = next_long_dimension(source, 0);
  for (int to = 0; to < dimension; to++) {
    if (result->shape[to] != 1) from = next_long_dimension(source, from + 1);
  }
  return from;
}

static const TcType *anchor_type(TcContext *context, const TcType *type, TcDimensions dimensions) {
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < type->rank; i++) shape[i] = dimensions >> i & 1 ? 1 : type->shape[i];
  if (tc_shape_element_count(type->rank, shape) == 1) return type->element;
  return tc_type_with_shape(context, type, type->rank, shape);
}

// The same op on other operands. Without its overflow flags it gives poison in no more lanes than before.
static TcValue *repeat_op(const TcBuilder *builder, const TcValue *result, TcValueList operands, const TcType *type) {
  const TcOp *op = result->op;
  TcOpDraft draft = {.operands = {operands}, .results = TC_TYPES(type), .attributes = op->attributes};
  tc_attr_dict_set(&builder->context->arena, &draft.attributes, "overflowFlags", NULL);
  return tc_fold_built(tc_op_result(tc_build(builder, tc_op_id(op), &draft)));
}

static TcValue *anchor_view(TcLanes *lanes, const TcBuilder *builder, TcValue *value, TcDimensions dimensions,
                            const TcType *type) {
  TcDimensions of_source = 0;
  for (int i = 0; i < value->type->rank; i++) {
    int source_dimension = tc_view_source_dimension(value->op, i);
    if (dimensions >> i & 1 && source_dimension >= 0) of_source |= 1U << source_dimension;
  }
  TcValue *source = tc_lanes_anchor(lanes, value->op->operands.items[0], of_source);
  if (!tc_type_is_shaped(type)) return source;
  if (!tc_type_is_shaped(source->type)) return tc_build_folded(builder, TC_OP_TILE_BROADCAST, type, TC_VALUES(source));
  return repeat_op(builder, value, TC_VALUES(source), type);
}

static TcValue *build_anchor(TcLanes *lanes, TcValue *value, TcDimensions dimensions, const TcType *type) {
  TcBuilder builder = tc_lanes_builder(lanes, value);
  const TcOp *op = lanes->depth < TC_MAX_LANE_DEPTH ? value->op : NULL;
  const TcAttr *constant = tc_uniform_constant(value);
  if (constant && tc_type_is_int(value->type->element)) return tc_build_int(&builder, type, tc_attr_bits(constant, 0));
  if (tc_op_is(op, TC_OP_TILE_IOTA)) {
    int axis = tc_axis_of(op);
    bool runs = tc_type_is_shaped(type) && type->shape[axis] > 1;
    return runs ? tc_build_tile_iota(&builder, type, axis) : tc_build_int(&builder, type, 0);
  }
  if (tc_is_dimension_view(op)) return anchor_view(lanes, &builder, value, dimensions, type);
  if (tc_op_is(op, TC_OP_TILE_RESHAPE) && !tc_type_is_shaped(type)) return tc_lanes_first(lanes, op->operands.items[0]);
  if (op && tc_op_has_trait(op, TC_ELEMENTWISE) && op->results.count == 1 && tc_op_effects(op) == 0) {
    TcValueList operands = {0};
    for (int i = 0; i < op->operands.count; i++) {
      TcValue *operand = tc_lanes_anchor(lanes, op->operands.items[i], dimensions);
      TC_PUSH(lanes->arena, &operands, operand);
    }
    return repeat_op(&builder, value, operands, type);
  }
  const TcMixed origin[TC_MAX_RANK] = {0};
  return tc_build_tile_slice(&builder, value, origin, (TcIntList){0}, type);
}

TcValue *tc_lanes_anchor(TcLanes *lanes, TcValue *value, TcDimensions dimensions) {
  if (!tc_type_is_shaped(value->type)) return value;
  const TcType *type = anchor_type(lanes->context, value->type, dimensions);
  if (type == value->type) return value;
  TcSpan key = tc_lanes_key(lanes, value, dimensions);
  TcValue *anchor = tc_map_get(&lanes->anchors, key);
  if (anchor) return anchor;
  lanes->depth++;
  anchor = build_anchor(lanes, value, dimensions, type);
  lanes->depth--;
  tc_map_put(&lanes->anchors, key, anchor);
  return anchor;
}

TcValue *tc_lanes_first(TcLanes *lanes, TcValue *value) {
  return tc_lanes_anchor(lanes, value, ~0U);
}
