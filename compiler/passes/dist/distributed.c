#include "compiler/passes/dist/distributed.h"
#include "compiler/build/symbols.h"
#include "compiler/build/tiles.h"

#include <string.h>

bool tc_is_tensor_collective(const TcOp *op) {
  return tc_op_is(op, TC_OP_DIST_BROADCAST) || tc_op_is(op, TC_OP_DIST_ALLGATHER) ||
         tc_op_is(op, TC_OP_DIST_REDUCE_SCATTER) || tc_op_is(op, TC_OP_DIST_BARRIER);
}

TcValue *tc_collective_domain(const TcOp *op) {
  return tc_is_tensor_collective(op) || tc_op_is(op, TC_OP_DIST_ALLREDUCE) ? tc_op_operand(op, "domain") : NULL;
}

bool tc_is_host_level(const TcOp *op) {
  return strcmp(tc_dist_function_kind(tc_function_around(op)), "host") == 0;
}

bool tc_is_remote_tile_access(const TcOp *op) {
  return tc_op_is(op, TC_OP_DIST_TILE_GET) || tc_op_is(op, TC_OP_DIST_TILE_PUT) || tc_op_is(op, TC_OP_DIST_REMOTE_LOAD);
}

bool tc_accesses_whole_remote_tile(const TcOp *op) {
  if (!tc_is_remote_tile_access(op)) return false;
  const TcType *tile = tc_tile_access_type(op);
  return tile->kind != TC_TYPE_VECTOR || tile->rank != 1 || tile->shape[0] > TC_MOST_REMOTE_LANES;
}

bool tc_lacks_context(const TcOp *op) {
  bool is_access = tc_op_is(op, TC_OP_DIST_GET) || tc_op_is(op, TC_OP_DIST_PUT) || tc_is_remote_tile_access(op);
  return is_access && !tc_op_operand(op, "context");
}

bool tc_lacks_runtime_scope(const TcOp *op) {
  if (!tc_op_is(op, TC_OP_DIST_SUBMIT)) return false;
  while (op && !tc_op_is(op, TC_OP_DIST_RUNTIME_SCOPE)) op = tc_op_parent(op);
  return !op;
}

int tc_operand_group_index(const TcOp *op, const char *name) {
  return tc_field_index(op->info->operands, tc_span(name));
}

TcValue *tc_build_dist_query(const TcBuilder *builder, TcOpId id) {
  return tc_build_value(builder, id, NULL, (TcValueList){0});
}

void tc_fill_scope(TcOp *scope, TcOp *first, const TcOp *last) {
  TcBuilder outside = tc_builder_before(scope);
  TcBlock *body = tc_region_add_block(scope->context, scope->regions.items[0], (TcTypeList){0});
  for (TcOp *next = first; body->last != last;) {
    TcOp *op = next;
    next = op->next;
    tc_op_move(op, body, NULL);
  }
  TcBuilder inside = tc_builder_in(&outside, body);
  tc_build(&inside, TC_OP_DIST_END, &(TcOpDraft){0});
}

static const TcAttr *split_mixed(TcContext *context, const TcMixed *entries, int count, TcValueList *values) {
  TcIntList constants = {0};
  for (int i = 0; i < count; i++) {
    if (entries[i].value) TC_PUSH(&context->arena, values, entries[i].value);
    TC_PUSH(&context->arena, &constants, entries[i].value ? TC_DYNAMIC : entries[i].constant);
  }
  return tc_attr_int_array(context, 64, constants);
}

// `last` is the staging tile of a get, or the value of a put.
static TcOp *build_access(const TcBuilder *builder, TcOpId id, TcRemoteAccess access, const TcType *tile,
                          TcValue *last) {
  TcContext *context = builder->context;
  TcValueList strides = {0};
  TcValueList valid = {0};
  const TcAttr *static_strides = split_mixed(context, access.place.strides, tile->rank, &strides);
  const TcAttr *static_valid =
      access.place.has_valid ? split_mixed(context, access.place.valid, tile->rank, &valid) : NULL;
  TcOpDraft draft = {
      .operands = {TC_VALUES(access.place.base), TC_VALUES(access.place.offset), strides, valid,
                   tc_optional_operand(&access.peer), tc_optional_operand(&access.context), tc_optional_operand(&last)},
      .results = {&tile, id != TC_OP_DIST_TILE_PUT, 0},
      .attributes = TC_ATTRS({"static_strides", static_strides}, {"static_valid", static_valid}),
  };
  return tc_build(builder, id, &draft);
}

TcValue *tc_build_remote_load(const TcBuilder *builder, const TcRemoteAccess *access, const TcType *tile) {
  return tc_op_result(build_access(builder, TC_OP_DIST_REMOTE_LOAD, *access, tile, NULL));
}

TcValue *tc_build_tile_get(const TcBuilder *builder, const TcRemoteAccess *access, TcValue *staging) {
  return tc_op_result(build_access(builder, TC_OP_DIST_TILE_GET, *access, staging->type, staging));
}

void tc_build_tile_put(const TcBuilder *builder, const TcRemoteAccess *access, TcValue *value) {
  build_access(builder, TC_OP_DIST_TILE_PUT, *access, value->type, value);
}
