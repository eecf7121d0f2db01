// The rules for vector ops that read and write memrefs.
#include "compiler/build/combiners.h"
#include "compiler/build/containers.h"
#include "compiler/build/fold.h"
#include "compiler/build/index_math.h"
#include "compiler/build/tiles.h"
#include "compiler/build/vectors.h"
#include "ir/dialects/vector/vector.h"

// An access at the op's indices, with the strides of its base still to be laid along the vector.
typedef struct Place {
  TcTileAccess access;
  TcValueList indices;
  TcValueList strides;
} Place;

static bool has_plain_base(const TcOp *op) {
  const TcType *base = tc_op_operand(op, "base")->type;
  return base->kind == TC_TYPE_MEMREF && !tc_type_is_shaped(base->element);
}

static Place place_of(const TcBuilder *builder, const TcOp *op) {
  TcValue *base = tc_op_operand(op, "base");
  Place place = {{.base = base}, tc_op_operands(op, "indices"), tc_container_strides(builder, base)};
  place.access.offset = tc_index_offset(builder, place.indices, place.strides);
  return place;
}

// Lays each dimension of the vector along one of the base, and ends it at the base's end unless it is in bounds.
static void lay_out(const TcBuilder *builder, const TcTransfer *layout, Place *place) {
  for (int i = 0; i < layout->rank; i++) {
    int dimension = layout->dimensions[i];
    place->access.valid[i].constant = layout->vector->shape[i];
    if (dimension == TC_BROADCAST) continue;
    place->access.strides[i].value = place->strides.items[dimension];
    if (layout->in_bounds[i]) continue;
    TcValue *size = tc_container_size(builder, place->access.base, dimension);
    place->access.valid[i].value = tc_index_sub(builder, size, place->indices.items[dimension]);
    place->access.has_valid = true;
  }
}

static TcValue *spread_mask(const TcBuilder *builder, const TcTransfer *transfer, TcValue *mask) {
  int dimensions[TC_MAX_RANK];
  bool is_single = true;
  for (int i = 0; i < transfer->rank; i++) {
    if (transfer->mask_dimensions[i] == TC_BROADCAST) continue;
    dimensions[transfer->mask_dimensions[i]] = i;
    is_single = false;
  }
  if (is_single) mask = tc_build_tile_reshape(builder, mask, mask->type->element);
  return tc_vector_arrange(builder, mask, dimensions, transfer->rank, transfer->vector->shape);
}

static TcValue *named_operand(const TcOp *op, const char *name) {
  return tc_field_index(op->info->operands, tc_span(name)) >= 0 ? tc_op_operand(op, name) : NULL;
}

static const TcType *moved_type(const TcOp *op) {
  return (op->results.count > 0 ? tc_op_result(op) : tc_op_operand(op, "valueToStore"))->type;
}

static bool replace_with_access(TcRewriter *rewriter, TcOp *op, const TcTileAccess *access) {
  const TcBuilder *builder = &rewriter->builder;
  if (op->results.count == 0) {
    tc_build_tile_write(builder, access, tc_op_operand(op, "valueToStore"));
    return tc_erase_op(rewriter, op);
  }
  TcValue *value = tc_build_tile_read(builder, access, moved_type(op));
  TcValue *pass_thru = named_operand(op, "pass_thru");
  if (pass_thru) value = tc_vector_select(builder, access->mask, value, pass_thru);
  return tc_replace_op(rewriter, op, TC_VALUES(value));
}

static bool lower_transfer(TcRewriter *rewriter, TcOp *op) {
  if (!has_plain_base(op)) return false;
  const TcBuilder *builder = &rewriter->builder;
  TcValue *mask = tc_build_conjunction(builder, tc_vector_leave_mask(rewriter, op), tc_op_operand(op, "mask"));
  TcTransfer transfer = tc_vector_transfer(op);
  Place place = place_of(builder, op);
  lay_out(builder, &transfer, &place);
  if (mask) place.access.mask = spread_mask(builder, &transfer, mask);
  if (mask || place.access.has_valid) place.access.fill = named_operand(op, "padding");
  return replace_with_access(rewriter, op, &place.access);
}

static bool lower_contiguous(TcRewriter *rewriter, TcOp *op) {
  if (!has_plain_base(op)) return false;
  Place place = place_of(&rewriter->builder, op);
  TcTransfer layout = {.vector = moved_type(op), .rank = moved_type(op)->rank};
  for (int i = 0; i < layout.rank; i++) {
    int dimension = place.indices.count - layout.rank + i;
    layout.dimensions[i] = dimension >= 0 ? dimension : TC_BROADCAST;
    layout.in_bounds[i] = !tc_op_is(op, TC_OP_VECTOR_LOAD);
  }
  lay_out(&rewriter->builder, &layout, &place);
  place.access.mask = named_operand(op, "mask");
  return replace_with_access(rewriter, op, &place.access);
}

// For each lane, how many before it are on.
static TcValue *count_earlier(const TcBuilder *builder, TcValue *mask) {
  TcContext *context = builder->context;
  TcValue *ones = tc_build_int_resize(builder, mask, tc_type_index(context), false);
  const TcType *flat = tc_vector_of(context, 1, &(int64_t){tc_type_element_count(mask->type)}, ones->type->element);
  TcValue *sums =
      tc_build_combined(builder, TC_OP_TILE_SCAN, TC_OP_ARITH_ADDI, tc_build_tile_reshape(builder, ones, flat), 0);
  return tc_index_sub(builder, tc_build_tile_reshape(builder, sums, ones->type), ones);
}

static bool lower_by_lane(TcRewriter *rewriter, TcOp *op) {
  if (!has_plain_base(op)) return false;
  const TcBuilder *builder = &rewriter->builder;
  TcValue *mask = tc_build_conjunction(builder, tc_vector_leave_mask(rewriter, op), tc_op_operand(op, "mask"));
  TcValue *given = named_operand(op, "index_vec");
  TcValue *offsets =
      given ? tc_build_int_resize(builder, given, tc_type_index(op->context), true) : count_earlier(builder, mask);
  Place place = place_of(builder, op);
  TcValue *stride = tc_vector_repeat(builder, place.strides.items[place.strides.count - 1], mask->type);
  TcValue *start = tc_vector_repeat(builder, place.access.offset, mask->type);
  place.access.offset = tc_index_add(builder, start, tc_index_mul(builder, offsets, stride));
  place.access.mask = mask;
  return replace_with_access(rewriter, op, &place.access);
}

bool tc_lower_vector_memory(TcPassRun *run, TcOp *root) {
  static const TcRule rules[] = {
      TC_RULE(TC_OP_VECTOR_TRANSFER_READ, lower_transfer), TC_RULE(TC_OP_VECTOR_TRANSFER_WRITE, lower_transfer),
      TC_RULE(TC_OP_VECTOR_LOAD, lower_contiguous),        TC_RULE(TC_OP_VECTOR_STORE, lower_contiguous),
      TC_RULE(TC_OP_VECTOR_MASKEDLOAD, lower_contiguous),  TC_RULE(TC_OP_VECTOR_MASKEDSTORE, lower_contiguous),
      TC_RULE(TC_OP_VECTOR_GATHER, lower_by_lane),         TC_RULE(TC_OP_VECTOR_SCATTER, lower_by_lane),
      TC_RULE(TC_OP_VECTOR_EXPANDLOAD, lower_by_lane),     TC_RULE(TC_OP_VECTOR_COMPRESSSTORE, lower_by_lane),
  };
  TcConversion conversion = {.illegal_dialects = TC_DIALECTS(TC_DIALECT_VECTOR),
                             .rules = rules,
                             .rule_count = TC_COUNT(rules),
                             .is_partial = true};
  return tc_convert(run, root, &conversion);
}
