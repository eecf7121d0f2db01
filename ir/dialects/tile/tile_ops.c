#include "ir/dialects/tile/tile_ops.h"

#include <inttypes.h>
#include <stdlib.h>

bool tc_type_is_tile(const TcType *type) {
  if (type->kind != TC_TYPE_TENSOR && type->kind != TC_TYPE_VECTOR) return false;
  const TcType *element = type->element;
  return tc_type_is_static(type) && (tc_type_is_int(element) || element->format || element->kind == TC_TYPE_POINTER);
}

const TcAttr *tc_tile_space(TcContext *context, const char *name, int64_t capacity) {
  const char *text = tc_arena_format(&context->arena, "#tile.space<%s, %" PRId64 ">", name, capacity);
  return tc_attr_text(context, TC_ATTR_OPAQUE, text);
}

int64_t tc_tile_capacity(const TcType *tile) {
  const TcTerm *space = tile->layout ? tile->layout->term : NULL;
  if (!tc_term_is(space, "#tile.space")) return INT64_MAX;
  int64_t capacity = 0;
  return space->parts.count == 2 && tc_term_is_int(tc_term_at(space, 1), &capacity) && capacity > 0 ? capacity : -1;
}

int tc_mixed_read(const TcOp *op, const char *group, const char *attribute, TcMixed *entries) {
  TcIntList constants = tc_op_ints(op, attribute);
  TcValueList values = tc_op_operands(op, group);
  int next = 0;
  for (int i = 0; i < constants.count; i++) {
    bool is_dynamic = constants.items[i] == TC_DYNAMIC;
    entries[i] = is_dynamic ? (TcMixed){.value = values.items[next++]} : (TcMixed){.constant = constants.items[i]};
  }
  return constants.count;
}

// The inverse of tc_mixed_read. Values that are constants go in the attribute.
static const TcAttr *write_mixed(TcContext *context, const TcMixed *entries, int count, TcValueList *values) {
  int64_t constants[TC_MAX_RANK];
  for (int i = 0; i < count; i++) {
    constants[i] = entries[i].constant;
    TcValue *value = entries[i].value;
    if (!value || (tc_value_is_int_constant(value, &constants[i]) && constants[i] != TC_DYNAMIC)) continue;
    constants[i] = TC_DYNAMIC;
    TC_PUSH(&context->arena, values, value);
  }
  return tc_attr_int_array(context, 64, (TcIntList){constants, count, 0});
}

const TcType *tc_tile_access_type(const TcOp *op) {
  return op->results.count > 0 ? tc_op_result(op)->type : tc_op_operand(op, "value")->type;
}

TcTileAccess tc_tile_access_of(const TcOp *op) {
  TcTileAccess access = {
      .base = tc_op_operand(op, "base"),
      .offset = tc_op_operand(op, "offset"),
      .mask = tc_op_operand(op, "mask"),
      .fill = op->results.count > 0 ? tc_op_operand(op, "fill") : NULL,
      .is_volatile = tc_op_flag(op, "volatile"),
      .is_speculative = tc_op_flag(op, "speculative"),
  };
  tc_mixed_read(op, "strides", "static_strides", access.strides);
  access.has_valid = tc_mixed_read(op, "valid", "static_valid", access.valid) > 0;
  return access;
}

static bool is_indexed(const TcTileAccess *access) {
  return tc_type_is_tile(access->base->type) || (access->offset && tc_type_is_tile(access->offset->type));
}

static bool has_strides(const TcTileAccess *access, int rank) {
  for (int i = 0; i < rank; i++) {
    if (access->strides[i].value || access->strides[i].constant != 0) return true;
  }
  return false;
}

static TcValueList one_or_none(TcValue **value) {
  return (TcValueList){value, *value ? 1 : 0, 0};
}

// `last` is the fill of a read, or the value of a write.
static TcOp *build_access(const TcBuilder *builder, TcOpId id, TcTileAccess access, int rank, TcValue *last,
                          TcTypeList results) {
  TcContext *context = builder->context;
  TcValueList strides = {0};
  TcValueList valid = {0};
  const TcAttr *static_strides =
      has_strides(&access, rank) ? write_mixed(context, access.strides, rank, &strides) : NULL;
  const TcAttr *static_valid = access.has_valid && rank > 0 ? write_mixed(context, access.valid, rank, &valid) : NULL;
  return tc_build(builder, id,
                  &(TcOpDraft){
                      .operands = {TC_VALUES(access.base), one_or_none(&access.offset), strides, valid,
                                   one_or_none(&access.mask), one_or_none(&last)},
                      .results = results,
                      .attributes = TC_ATTRS({"static_strides", static_strides}, {"static_valid", static_valid},
                                             {"volatile", access.is_volatile ? tc_attr_unit(context) : NULL},
                                             {"speculative", access.is_speculative ? tc_attr_unit(context) : NULL}),
                  });
}

TcValue *tc_build_tile_read(const TcBuilder *builder, const TcTileAccess *access, const TcType *type) {
  TcOpId id = is_indexed(access) ? TC_OP_TILE_GATHER : TC_OP_TILE_LOAD;
  return tc_op_result(build_access(builder, id, *access, type->rank, access->fill, TC_TYPES(type)));
}

TcOp *tc_build_tile_write(const TcBuilder *builder, const TcTileAccess *access, TcValue *value) {
  TcOpId id = is_indexed(access) ? TC_OP_TILE_SCATTER : TC_OP_TILE_STORE;
  return build_access(builder, id, *access, value->type->rank, value, (TcTypeList){0});
}

static TcValue *build_window(const TcBuilder *builder, TcOpId id, TcValueList tiles, const TcMixed *offsets,
                             TcIntList steps, const TcType *type) {
  TcContext *context = builder->context;
  TcValueList dynamic = {0};
  const TcAttr *static_offsets = write_mixed(context, offsets, tiles.items[tiles.count - 1]->type->rank, &dynamic);
  const TcAttr *step_list = steps.count > 0 ? tc_attr_int_array(context, 64, steps) : NULL;
  TcOpDraft draft = {
      .operands = {tiles, dynamic},
      .results = TC_TYPES(type),
      .attributes = TC_ATTRS({"static_offsets", static_offsets}, {"steps", step_list}),
  };
  return tc_op_result(tc_build(builder, id, &draft));
}

TcValue *tc_build_tile_slice(const TcBuilder *builder, TcValue *tile, const TcMixed *offsets, TcIntList steps,
                             const TcType *type) {
  return build_window(builder, TC_OP_TILE_SLICE, TC_VALUES(tile), offsets, steps, type);
}

TcValue *tc_build_tile_insert(const TcBuilder *builder, TcValue *part, TcValue *tile, const TcMixed *offsets,
                              TcIntList steps) {
  return build_window(builder, TC_OP_TILE_INSERT, TC_VALUES(part, tile), offsets, steps, tile->type);
}

static const TcAttr *i32_attr(TcContext *context, int value) {
  return tc_attr_int(context, tc_type_integer(context, 32), value);
}

TcValue *tc_build_tile_iota(const TcBuilder *builder, const TcType *type, int axis) {
  TcOpDraft draft = {.results = TC_TYPES(type), .attributes = TC_ATTRS({"axis", i32_attr(builder->context, axis)})};
  return tc_op_result(tc_build(builder, TC_OP_TILE_IOTA, &draft));
}

TcValue *tc_build_tile_atomic(const TcBuilder *builder, const char *kind, TcValue *pointers, TcValue *value,
                              TcValue *mask) {
  TcOpDraft draft = {
      .operands = {TC_VALUES(pointers), TC_VALUES(value), one_or_none(&mask)},
      .results = TC_TYPES(value->type),
      .attributes = TC_ATTRS({"kind", i32_attr(builder->context, tc_enum_value(TC_ATOMIC_KINDS, tc_span(kind)))}),
  };
  return tc_op_result(tc_build(builder, TC_OP_TILE_ATOMIC, &draft));
}

TcSpan tc_tile_atomic_kind(const TcOp *op) {
  return tc_enum_word(TC_ATOMIC_KINDS, tc_op_int(op, "kind", 0));
}
