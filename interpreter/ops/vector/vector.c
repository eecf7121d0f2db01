// The vector ops that make vectors and move their lanes.
#include <inttypes.h>

#include "interpreter/kernels/moves.h"
#include "interpreter/ops/affine/affine_eval.h"
#include "interpreter/values/borrowed.h"
#include "ir/dialects/vector/vector.h"

static TcWalk walk_of(const TcData *data) {
  return tc_row_major(data->rank, data->shape);
}

static bool run_transpose(TcExec *exec, const TcStep *step) {
  return tc_out_transposed(exec, step, tc_op_ints(step->op, "permutation"));
}

static TcWalk walk_from_offsets(const TcOp *op, const TcData *whole) {
  TcIntList offsets = tc_op_ints(op, "offsets");
  TcWalk walk = walk_of(whole);
  walk.offset = tc_walk_at(&walk, offsets.count, offsets.items);
  return walk;
}

static bool run_extract_slice(TcExec *exec, const TcStep *step) {
  TcWalk walk = walk_from_offsets(step->op, tc_in(exec, step, 0));
  return tc_out_walked(exec, step, 0, &walk);
}

static bool run_insert_slice(TcExec *exec, const TcStep *step) {
  const TcData *part = tc_in(exec, step, 0);
  TcData *result = tc_out_copy(exec, step, 0, 1);
  if (!result) return false;
  TcWalk walk = walk_from_offsets(step->op, result);
  memmove(walk.strides, walk.strides + (result->rank - part->rank), (size_t)part->rank * sizeof *walk.strides);
  TcWalk part_walk = walk_of(part);
  tc_copy_box(result, &walk, part, &part_walk, part->rank, part->shape);
  return true;
}

// The first lane of the part that the op's indices pick in the operand `whole`; its dynamic indices follow it.
// The lane means nothing if `poison` is set.
static int64_t find_part(TcExec *exec, const TcStep *step, int whole, TcPoison *poison) {
  const TcData *data = tc_in(exec, step, whole);
  const TcAttr *position = tc_op_attr(step->op, "static_position");
  bool is_declared = step->op->info->attributes.count > 0;
  TcWalk walk = walk_of(data);
  int64_t lane = 0;
  for (int i = 0, next = whole + 1; i < (is_declared ? position->ints.count : data->rank); i++) {
    int64_t index = is_declared ? position->ints.items[i] : TC_DYNAMIC;
    if (index == TC_DYNAMIC) index = tc_index_or_poison(exec, tc_in(exec, step, next++), poison);
    if (index >= 0 && index < data->shape[i]) {
      lane += index * walk.strides[i];
    } else if (!*poison) {
      *poison = tc_poison(step->op, TC_POISON_OUT_OF_RANGE);
    }
  }
  return lane;
}

static bool run_extract(TcExec *exec, const TcStep *step) {
  TcPoison poison = 0;
  int64_t lane = find_part(exec, step, 0, &poison);
  TcData *result = tc_out(exec, step, 0);
  if (result && poison) tc_data_poison_all(result, poison);
  if (result && !poison) tc_copy_lanes(result, 0, tc_in(exec, step, 0), lane, result->count);
  return result != NULL;
}

static bool run_insert(TcExec *exec, const TcStep *step) {
  TcPoison poison = 0;
  int64_t lane = find_part(exec, step, 1, &poison);
  const TcData *part = tc_in(exec, step, 0);
  TcData *result = tc_out_copy(exec, step, 0, 1);
  if (result && poison) tc_data_poison_all(result, poison);
  if (result && !poison) tc_copy_lanes(result, lane, part, 0, part->count);
  return result != NULL;
}

static bool run_shuffle(TcExec *exec, const TcStep *step) {
  const TcData *first = tc_in(exec, step, 0);
  TcIntList mask = tc_op_ints(step->op, "mask");
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  tc_data_poison_all(result, 0);
  int64_t row_size = walk_of(result).strides[0];
  int64_t first_rows = first->rank > 0 ? first->shape[0] : 1;
  for (int i = 0; i < mask.count; i++) {
    int64_t row = mask.items[i];
    if (row >= first_rows) {
      tc_copy_lanes(result, i * row_size, tc_in(exec, step, 1), (row - first_rows) * row_size, row_size);
    } else if (row >= 0) {
      tc_copy_lanes(result, i * row_size, first, row * row_size, row_size);
    } else {
      for (int64_t lane = 0; lane < row_size; lane++)
        tc_data_set_poison(result, i * row_size + lane, tc_poison(step->op, TC_POISON_EXPLICIT));
    }
  }
  return true;
}

static bool run_interleave(TcExec *exec, const TcStep *step) {
  TcData *result = tc_out(exec, step, 0);
  for (int64_t lane = 0; result && lane < result->count; lane++)
    tc_copy_lane(result, lane, tc_in(exec, step, (int)(lane % 2)), lane / 2);
  return result != NULL;
}

// Deals the operand's lanes out to the results in turn.
static bool run_deal(TcExec *exec, const TcStep *step) {
  int count = step->op->results.count;
  for (int i = 0; i < count; i++) {
    TcData *result = tc_out(exec, step, i);
    if (!result) return false;
    for (int64_t lane = 0; lane < result->count; lane++)
      tc_copy_lane(result, lane, tc_in(exec, step, 0), lane * count + i);
  }
  return true;
}

static void regroup_bits(const TcLaneTypes *types, const TcData *source, TcData *result, int64_t lane) {
  uint64_t bits = 0;
  TcPoison poison = 0;
  bool is_inexact = false;
  for (int i = 0; i < types->result.width; i++) {
    int64_t bit = lane * types->result.width + i;
    int64_t from = bit / types->operand.width;
    bits |= (tc_lane_to_bits(types->operand, source->lanes[from]) >> bit % types->operand.width & 1) << i;
    poison = tc_worse_poison(poison, tc_lane_poison(source, from));
    is_inexact |= source->shadows && (source->shadows[from].flags & TC_SHADOW_KNOWN);
  }
  TcLane value = result->lanes[lane] = tc_lane_from_bits(types->result, bits);
  tc_data_set_poison(result, lane, poison);
  if (is_inexact)
    tc_data_set_shadow(result, lane, tc_shadow_unbounded(types->result.format ? value.real : (double)value.integer));
}

static bool run_bitcast(TcExec *exec, const TcStep *step) {
  const TcData *source = tc_in(exec, step, 0);
  const TcLaneTypes *types = &((const TcBorrowed *)step->plan)->types;
  if (types->operand.width == types->result.width) return tc_run_borrowed(exec, step);
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  for (int64_t lane = 0; lane < result->count; lane++) regroup_bits(types, source, result, lane);
  return true;
}

static bool out_mask(TcExec *exec, const TcStep *step, const int64_t *sizes, TcPoison poison) {
  TcData *result = tc_out(exec, step, 0);
  if (!result) return false;
  int64_t index[TC_MAX_RANK] = {0};
  for (int64_t lane = 0; lane < result->count; lane++) {
    bool is_on = index[0] < sizes[0];
    for (int i = 1; i < result->rank; i++) is_on &= index[i] < sizes[i];
    result->lanes[lane].integer = is_on;
    tc_next_index(result->rank, result->shape, index);
  }
  if (poison) tc_data_poison_all(result, poison);
  return true;
}

static bool run_constant_mask(TcExec *exec, const TcStep *step) {
  return out_mask(exec, step, tc_op_ints(step->op, "mask_dim_sizes").items, 0);
}

static bool run_create_mask(TcExec *exec, const TcStep *step) {
  int64_t sizes[TC_MAX_RANK] = {0};
  TcPoison poison = 0;
  for (int i = 0; i < step->op->operands.count; i++) sizes[i] = tc_index_or_poison(exec, tc_in(exec, step, i), &poison);
  return out_mask(exec, step, sizes, poison);
}

static bool run_step(TcExec *exec, const TcStep *step) {
  int width = tc_op_result(step->op)->type->element->width;
  TcData *result = tc_out(exec, step, 0);
  for (int64_t lane = 0; result && lane < result->count; lane++)
    result->lanes[lane].integer = tc_int_canonical(width, (uint64_t)lane);
  return result != NULL;
}

static void print_lanes(TcText *out, const TcType *type, const TcData *data, int dimension, int64_t *lane) {
  if (dimension < data->rank) {
    for (int64_t i = 0; i < data->shape[dimension]; i++) {
      tc_text_add(out, i > 0 ? ", " : "( ");
      print_lanes(out, type, data, dimension + 1, lane);
    }
    tc_text_add(out, " )");
    return;
  }
  if (tc_lane_poison(data, *lane)) {
    tc_text_add(out, "poison");
  } else if (type->format) {
    tc_text_format(out, "%g", data->lanes[*lane].real);
  } else {
    tc_text_format(out, "%" PRId64, data->lanes[*lane].integer);
  }
  ++*lane;
}

static bool run_print(TcExec *exec, const TcStep *step) {
  const TcOp *op = step->op;
  TcText text = {0};
  if (op->operands.count > 0)
    print_lanes(&text, tc_element_type(op->operands.items[0]->type), tc_in(exec, step, 0), 0, &(int64_t){0});
  tc_text_add(&text, tc_vector_print_ending(op));
  bool ok = tc_program_print(exec, tc_text_string(&text));
  tc_text_free(&text);
  return ok;
}

static const TcOpMeaning ops[] = {
    {TC_OP_VECTOR_BROADCAST, .run = tc_run_broadcast},
    {TC_OP_VECTOR_TRANSPOSE, .run = run_transpose},
    {TC_OP_VECTOR_EXTRACT_STRIDED_SLICE, .run = run_extract_slice},
    {TC_OP_VECTOR_INSERT_STRIDED_SLICE, .run = run_insert_slice},
    {TC_OP_VECTOR_EXTRACT, .run = run_extract},
    {TC_OP_VECTOR_EXTRACTELEMENT, .run = run_extract},
    {TC_OP_VECTOR_INSERT, .run = run_insert},
    {TC_OP_VECTOR_INSERTELEMENT, .run = run_insert},
    {TC_OP_VECTOR_SHUFFLE, .run = run_shuffle},
    {TC_OP_VECTOR_INTERLEAVE, .run = run_interleave},
    {TC_OP_VECTOR_DEINTERLEAVE, .run = run_deal},
    {TC_OP_VECTOR_TO_ELEMENTS, .run = run_deal},
    {TC_OP_VECTOR_FROM_ELEMENTS, .run = tc_run_from_elements},
    {TC_OP_VECTOR_SHAPE_CAST, .run = tc_run_reshape},
    {TC_OP_VECTOR_BITCAST, .run = run_bitcast, .prepare = tc_prepare_bitcast},
    {TC_OP_VECTOR_CONSTANT_MASK, .run = run_constant_mask},
    {TC_OP_VECTOR_CREATE_MASK, .run = run_create_mask},
    {TC_OP_VECTOR_STEP, .run = run_step},
    {TC_OP_VECTOR_PRINT, .run = run_print},
};

const TcOpTable tc_ops_vector = {ops, TC_COUNT(ops)};
