#include "ir/builder.h"

#include <assert.h>

TcBuilder tc_builder_before(TcOp *op) {
  return (TcBuilder){op->context, op->block, op, op->origin};
}

TcBuilder tc_builder_after(TcOp *op) {
  return (TcBuilder){op->context, op->block, op->next, op->origin};
}

TcBuilder tc_builder_in(const TcBuilder *outer, TcBlock *block) {
  return (TcBuilder){outer->context, block, NULL, outer->origin};
}

typedef struct Groups {
  const TcValueList *operands;
  TcTypeList *results;
} Groups;

static int group_size(Groups groups, TcGroupRef group) {
  return group.is_result ? groups.results[group.index].count : groups.operands[group.index].count;
}

// A rule's source pairs its members with the target's, unless it has only one.
static const TcType *source_type(Groups groups, const TcTypeRule *rule, int member) {
  if (rule->relation == TC_RELATION_FIXED) return NULL;
  TcGroupRef source = rule->source;
  int size = group_size(groups, source);
  if (size == 1) member = 0;
  if (member >= size) return NULL;
  return source.is_result ? groups.results[source.index].items[member]
                          : groups.operands[source.index].items[member]->type;
}

static void infer_results(TcContext *context, const TcOpInfo *info, Groups groups, const TcTypeRule *rule) {
  TcTypeList *types = &groups.results[rule->target.index];
  if (types->count > 0) return;
  bool is_paired = tc_group_field(info, rule->target)->arity != TC_ARITY_ONE && rule->relation != TC_RELATION_FIXED;
  int count = is_paired ? group_size(groups, rule->source) : 1;
  for (int i = 0; i < count; i++) {
    const TcType *type = tc_type_rule_apply(context, rule, source_type(groups, rule, i));
    if (type) TC_PUSH(&context->arena, types, type);
  }
}

void tc_infer_types(TcContext *context, const TcOpInfo *info, const TcValueList *operands, TcTypeList *results) {
  Groups groups = {operands, results};
  for (int i = 0; i < info->rules.count; i++) {
    const TcTypeRule *rule = &info->rules.items[i];
    if (rule->target.is_result) {
      infer_results(context, info, groups, rule);
      continue;
    }
    TcValueList values = operands[rule->target.index];
    for (int member = 0; member < values.count; member++) {
      TcValue *value = values.items[member];
      if (!value->type) value->type = tc_type_rule_apply(context, rule, source_type(groups, rule, member));
    }
  }
}

static TcTypeList inferred_results(TcContext *context, const TcOpInfo *info, const TcOpDraft *draft) {
  TcValueList all = {0};
  int sizes[TC_MAX_OPERAND_GROUPS];
  for (int group = 0; group < TC_MAX_OPERAND_GROUPS; group++) {
    sizes[group] = draft->operands[group].count;
    for (int i = 0; i < sizes[group]; i++) TC_PUSH(&context->arena, &all, draft->operands[group].items[i]);
  }
  if (!tc_op_info_has_segments(info) && !tc_split_into_groups(info->operands, all.count, sizes)) return (TcTypeList){0};

  TcValueList operands[TC_MAX_OPERAND_GROUPS] = {0};
  for (int group = 0, start = 0; group < info->operands.count; start += sizes[group++]) {
    operands[group] = tc_values_slice(all, start, sizes[group]);
  }
  TcTypeList groups[TC_MAX_OPERAND_GROUPS] = {0};
  tc_infer_types(context, info, operands, groups);

  TcTypeList results = {0};
  for (int group = 0; group < info->results.count; group++) {
    for (int i = 0; i < groups[group].count; i++) TC_PUSH(&context->arena, &results, groups[group].items[i]);
  }
  return results;
}

TcOp *tc_build(const TcBuilder *builder, TcOpId id, const TcOpDraft *draft) {
  const TcOpInfo *info = tc_op_info(builder->context, id);
  assert(info && "no dialect declares this op");
  TcOpDraft complete = *draft;
  complete.origin = builder->origin;
  if (draft->results.count == 0 && info->results.count > 0)
    complete.results = inferred_results(builder->context, info, draft);
  TcOp *op = tc_op_create(builder->context, info, &complete);
  tc_op_move(op, builder->block, builder->before);
  return op;
}

TcValue *tc_build_value(const TcBuilder *builder, TcOpId id, const TcType *type, TcValueList operands) {
  TcOp *op = tc_build(builder, id, &(TcOpDraft){.operands = {operands}, .results = {&type, type != NULL, 0}});
  assert(op->results.count == 1 && "the row's type rules do not give the result's type");
  return tc_op_result(op);
}

TcValue *tc_build_constant(const TcBuilder *builder, const TcAttr *value) {
  TcOpDraft draft = {.results = TC_TYPES(value->type), .attributes = TC_ATTRS({"value", value})};
  return tc_op_result(tc_build(builder, TC_OP_ARITH_CONSTANT, &draft));
}

static TcValue *build_splat(const TcBuilder *builder, const TcType *type, const TcAttr *scalar) {
  if (!tc_type_is_shaped(type)) return tc_build_constant(builder, scalar);
  return tc_build_constant(builder, tc_attr_dense(builder->context, type, TC_INTS(scalar->integer)));
}

TcValue *tc_build_int(const TcBuilder *builder, const TcType *type, int64_t value) {
  return build_splat(builder, type, tc_attr_int(builder->context, tc_element_type(type), value));
}

TcValue *tc_build_float(const TcBuilder *builder, const TcType *type, double value) {
  return build_splat(builder, type, tc_attr_float(builder->context, tc_element_type(type), value));
}

TcValue *tc_build_index(const TcBuilder *builder, int64_t value) {
  return tc_build_int(builder, tc_type_index(builder->context), value);
}
