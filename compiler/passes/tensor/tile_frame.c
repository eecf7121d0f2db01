#include "compiler/passes/tensor/tile_frame.h"

#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "ir/dialects/tile/tile_ops.h"

void tc_frame_close(TcTileFrame *frame) {
  tc_mapping_free(&frame->values);
}

static const TcType *frame_type(const TcTileFrame *frame, const TcType *element) {
  if (frame->loops.count == 0) return element;
  int64_t shape[TC_MAX_RANK];
  for (int i = 0; i < frame->loops.count; i++) shape[i] = frame->place->plan->sizes[frame->loops.items[i]];
  TcType type = {.kind = TC_TYPE_TENSOR, .rank = frame->loops.count, .shape = shape, .element = element};
  type.layout = frame->place->space;
  return tc_type_get(frame->builder.context, &type);
}

static TcValue *spread(const TcTileFrame *frame, TcValue *value) {
  if (tc_value_is_tensor(value) || frame->loops.count == 0) return value;
  return tc_build_value(&frame->builder, TC_OP_TILE_BROADCAST, frame_type(frame, value->type), TC_VALUES(value));
}

// Each lane's distance from the tile's start along a loop. NULL if the frame does not span the loop.
static TcValue *lane_steps(const TcTileFrame *frame, int64_t loop, const TcType *element) {
  for (int axis = 0; axis < frame->loops.count; axis++) {
    if (frame->loops.items[axis] != loop) continue;
    return tc_build_tile_iota(&frame->builder, frame_type(frame, element), axis);
  }
  return NULL;
}

static TcValue *loop_index(const TcTileFrame *frame, int64_t loop) {
  TcValue *start = frame->place->starts[loop];
  TcValue *steps = lane_steps(frame, loop, start->type);
  return steps ? tc_index_add(&frame->builder, spread(frame, start), steps) : start;
}

static TcValue *pad(const TcTileFrame *frame, TcValue *tile, int64_t loop, const TcAttr *padding) {
  TcValue *valid = frame->place->valid[loop];
  if (!valid) return tile;
  // Lanes of 32 bits are compared twice as fast as indices.
  const TcBuilder *builder = &frame->builder;
  TcValue *size = tc_build_index(builder, frame->place->plan->sizes[loop]);
  valid = tc_build_folded(builder, TC_OP_ARITH_MINSI, valid->type, TC_VALUES(valid, size));
  valid = tc_build_int_resize(builder, valid, tc_type_integer(builder->context, 32), true);
  TcValue *is_inside =
      tc_build_folded_compare(builder, TC_SLT, lane_steps(frame, loop, valid->type), spread(frame, valid));
  TcValue *outside = spread(frame, tc_build_constant(&frame->builder, padding));
  return tc_build_value(&frame->builder, TC_OP_ARITH_SELECT, tile->type, TC_VALUES(is_inside, tile, outside));
}

static TcTileAccess access_to(const TcTileFrame *frame, TcValue *memref) {
  TcTileAccess access = {.base = memref};
  for (int axis = 0; axis < frame->loops.count; axis++) {
    int64_t loop = frame->loops.items[axis];
    access.valid[axis] = (TcMixed){frame->place->valid[loop], frame->place->plan->sizes[loop]};
    access.has_valid |= frame->place->valid[loop] != NULL;
  }
  return access;
}

// How far a memref's address moves for the indices, which are all scalars or all tiles.
static TcValue *offset_of(const TcTileFrame *frame, TcValueList indices, TcValueList strides) {
  TcValue *offset = NULL;
  for (int i = 0; i < indices.count; i++) {
    TcValue *stride = tc_value_is_tensor(indices.items[i]) ? spread(frame, strides.items[i]) : strides.items[i];
    TcValue *term = tc_index_mul(&frame->builder, indices.items[i], stride);
    offset = offset ? tc_index_add(&frame->builder, offset, term) : term;
  }
  return offset;
}

static TcValue *gather(const TcTileFrame *frame, TcValue *memref, TcValueList indices) {
  if (!tc_values_have_tensor(indices)) return tc_container_read(&frame->builder, memref, indices);
  for (int i = 0; i < indices.count; i++) indices.items[i] = spread(frame, indices.items[i]);
  TcTileAccess access = access_to(frame, memref);
  access.offset = offset_of(frame, indices, tc_container_strides(&frame->builder, memref));
  return tc_build_tile_read(&frame->builder, &access, frame_type(frame, memref->type->element));
}

// How much an expression grows with each step of a loop. False if that is not a constant.
static bool slope_of(const TcAffineExpr *expression, int loop, uint64_t *slope) {
  uint64_t left, right;
  *slope = tc_affine_uses_dimension(expression, loop);
  if (*slope == 0 || expression->kind == TC_AFFINE_DIMENSION) return true;
  if (!slope_of(expression->lhs, loop, &left) || !slope_of(expression->rhs, loop, &right)) return false;
  if (expression->kind == TC_AFFINE_ADD) {
    *slope = left + right;
    return true;
  }
  const TcAffineExpr *factor = expression->rhs->kind == TC_AFFINE_CONSTANT ? expression->rhs : expression->lhs;
  *slope = (left + right) * (uint64_t)factor->value;
  return expression->kind == TC_AFFINE_MUL && factor->kind == TC_AFFINE_CONSTANT;
}

// False if the map does not step evenly along the frame's loops.
static bool find_strided_access(const TcTileFrame *frame, TcValue *memref, const TcAffineMap *map,
                                TcTileAccess *access) {
  const TcBuilder *builder = &frame->builder;
  TcValueList strides = tc_container_strides(builder, memref);
  *access = access_to(frame, memref);
  for (int axis = 0; axis < frame->loops.count; axis++) {
    TcValue *stride = tc_build_index(builder, 0);
    for (int i = 0; i < map->results.count; i++) {
      uint64_t slope;
      if (!slope_of(map->results.items[i], (int)frame->loops.items[axis], &slope)) return false;
      if (slope == 0) continue;
      TcValue *step = tc_index_mul(builder, tc_build_index(builder, (int64_t)slope), strides.items[i]);
      stride = tc_index_add(builder, stride, step);
    }
    access->strides[axis].value = stride;
  }
  TcValueList starts = {(TcValue **)frame->place->starts, map->dimension_count, 0};
  access->offset = offset_of(frame, tc_index_apply(builder, map, starts), strides);
  return true;
}

static bool varies_in_frame(const TcTileFrame *frame, const TcAffineMap *map) {
  for (int axis = 0; axis < frame->loops.count; axis++) {
    for (int i = 0; i < map->results.count; i++) {
      if (tc_affine_uses_dimension(map->results.items[i], (int)frame->loops.items[axis])) return true;
    }
  }
  return false;
}

static TcValue *load_operand(const TcTileFrame *frame, int index) {
  const TcTilingPlan *plan = frame->place->plan;
  TcValue *operand = plan->op->operands.items[index];
  if (operand->type->kind != TC_TYPE_MEMREF) return operand;
  const TcAffineMap *map = &plan->generic.maps[index];
  bool varies = varies_in_frame(frame, map);
  TcTileAccess access;
  if (varies && find_strided_access(frame, operand, map, &access)) {
    return tc_build_tile_read(&frame->builder, &access, frame_type(frame, operand->type->element));
  }
  TcValue *point[TC_MAX_LOOPS];
  for (int loop = 0; loop < map->dimension_count; loop++) {
    point[loop] = varies ? spread(frame, loop_index(frame, loop)) : frame->place->starts[loop];
  }
  return gather(frame, operand, tc_index_apply(&frame->builder, map, (TcValueList){point, map->dimension_count, 0}));
}

void tc_frame_store(const TcTileFrame *frame, TcValue *tile, int output) {
  const TcStructured *generic = &frame->place->plan->generic;
  TcTileAccess access;
  find_strided_access(frame, generic->outputs.items[output], &generic->maps[generic->inputs.count + output], &access);
  tc_build_tile_write(&frame->builder, &access, tile);
}

static TcValueList apply_elementwise(const TcTileFrame *frame, const TcOp *op, TcValueList operands) {
  TcOpDraft draft = tc_op_draft(op);
  for (int group = 0; group < TC_MAX_OPERAND_GROUPS; group++) draft.operands[group] = (TcValueList){0};
  draft.operands[0] = operands;
  if (!tc_values_have_tensor(operands)) return tc_build(&frame->builder, tc_op_id(op), &draft)->results;

  for (int i = 0; i < operands.count; i++) operands.items[i] = spread(frame, operands.items[i]);
  for (int i = 0; i < draft.results.count; i++) draft.results.items[i] = frame_type(frame, draft.results.items[i]);
  // The ops that trap are divisions, and the lanes beyond an edge must not divide by whatever they hold.
  for (int axis = 0; axis < frame->loops.count && tc_op_has_trait(op, TC_MAY_TRAP); axis++) {
    TcValue **divisor = &operands.items[operands.count - 1];
    *divisor = pad(frame, *divisor, frame->loops.items[axis], tc_attr_int(op->context, (*divisor)->type->element, 1));
  }
  TcOpId id = tc_op_id(op);
  if (id == TC_OP_MATH_SIN) id = TC_OP_TILE_SIN;
  if (id == TC_OP_MATH_COS) id = TC_OP_TILE_COS;
  if (id != tc_op_id(op)) draft.attributes = (TcAttrDict){0};
  return tc_build(&frame->builder, id, &draft)->results;
}

static TcValue *evaluate(TcTileFrame *frame, TcValue *value);

static void evaluate_op(TcTileFrame *frame, const TcOp *op) {
  TcValueList operands = {0};
  for (int i = 0; i < op->operands.count; i++) {
    TC_PUSH(&op->context->arena, &operands, evaluate(frame, op->operands.items[i]));
  }
  if (tc_op_is(op, TC_OP_LINALG_INDEX)) {
    tc_mapping_put(&frame->values, tc_op_result(op), loop_index(frame, tc_op_int(op, "dim", 0)));
  } else if (tc_op_is(op, TC_OP_MEMREF_LOAD)) {
    tc_mapping_put(&frame->values, tc_op_result(op), gather(frame, operands.items[0], tc_values_from(operands, 1)));
  } else {
    TcValueList results = apply_elementwise(frame, op, operands);
    for (int i = 0; i < results.count; i++) tc_mapping_put(&frame->values, op->results.items[i], results.items[i]);
  }
}

static TcValue *evaluate(TcTileFrame *frame, TcValue *value) {
  bool is_pending = tc_value_block(value) == frame->place->plan->generic.body;
  if (is_pending && tc_mapping_get(&frame->values, value) == value) {
    if (value->op) {
      evaluate_op(frame, value->op);
    } else {
      tc_mapping_put(&frame->values, value, load_operand(frame, value->index));
    }
  }
  return tc_mapping_get(&frame->values, value);
}

TcValue *tc_frame_tile(TcTileFrame *frame, TcValue *value) {
  return spread(frame, evaluate(frame, value));
}

TcValue *tc_frame_padded_tile(TcTileFrame *frame, TcValue *value, int loop, const TcAttr *padding) {
  return pad(frame, tc_frame_tile(frame, value), loop, padding);
}
