#include "ir/verify_row.h"

#include <assert.h>

static bool is_scalar(const TcType *type) {
  return tc_type_is_int(type) || type->format || type->kind == TC_TYPE_POINTER;
}

// A scalar, or a tensor or vector: something that has lanes.
static bool has_lanes(const TcType *type) {
  return !tc_type_is_shaped(type) || type->kind == TC_TYPE_TENSOR || type->kind == TC_TYPE_VECTOR;
}

static bool meets_one(const TcType *type, TcSpan constraint) {
  const TcType *element = tc_element_type(type);
  bool is_ranked = type->rank != TC_UNRANKED;
  if (constraint.start[0] == '!') {
    return type->kind == TC_TYPE_DIALECT &&
           tc_span_is((TcSpan){constraint.start + 1, constraint.length - 1}, type->name);
  }
  if (tc_span_is(constraint, "any")) return true;
  if (tc_span_is(constraint, "int")) return has_lanes(type) && tc_type_is_int(element);
  if (tc_span_is(constraint, "float")) return has_lanes(type) && (element->format || element->kind == TC_TYPE_OPAQUE);
  if (tc_span_is(constraint, "bool")) return has_lanes(type) && tc_type_is_bool(element);
  if (tc_span_is(constraint, "pointer")) return has_lanes(type) && element->kind == TC_TYPE_POINTER;
  if (tc_span_is(constraint, "integer")) return tc_type_is_int(type);
  if (tc_span_is(constraint, "scalar")) return is_scalar(type);
  if (tc_span_is(constraint, "tensor")) return type->kind == TC_TYPE_TENSOR && is_ranked;
  if (tc_span_is(constraint, "vector")) return type->kind == TC_TYPE_VECTOR;
  if (tc_span_is(constraint, "memref")) return type->kind == TC_TYPE_MEMREF && is_ranked;
  if (tc_span_is(constraint, "unranked")) return !is_ranked;
  assert((constraint.start[0] == 'i' || constraint.start[0] == 'f') && "a row has an unknown type constraint");
  return tc_span_is(constraint, type->spelling);
}

// Alternatives stand between bars, and all the parts between ampersands must hold: "tensor&float|memref".
static bool meets(const TcType *type, const char *constraint) {
  bool holds = true;
  for (const char *next = constraint;;) {
    TcSpan part = {next, strcspn(next, "|&")};
    holds = holds && meets_one(type, part);
    char separator = next[part.length];
    if (separator == '\0' || (separator == '|' && holds)) return holds;
    if (separator == '|') holds = true;
    next += part.length + 1;
  }
}

static bool verify_groups(const TcOp *op, bool is_result, TcError *error) {
  TcFieldList fields = is_result ? op->info->results : op->info->operands;
  int total = 0;
  for (int i = 0; i < fields.count; i++) {
    const TcField *field = &fields.items[i];
    TcValueList values = tc_op_group_values(op, (TcGroupRef){is_result, i});
    total += values.count;
    if ((field->arity == TC_ARITY_ONE && values.count != 1) ||
        (field->arity == TC_ARITY_OPTIONAL && values.count > 1)) {
      return tc_op_error(op, error, "has %d values for '%s', not 1", values.count, field->name);
    }
    for (int j = 0; j < values.count; j++) {
      const TcType *type = values.items[j]->type;
      if (!meets(type, field->kind))
        return tc_op_error(op, error, "needs '%s' to be %s, not %s", field->name, field->kind, type->spelling);
    }
  }
  int count = is_result ? op->results.count : op->operands.count;
  return total == count || tc_op_error(op, error, "cannot have %d %s", count, is_result ? "results" : "operands");
}

// Layouts say where elements live, not what they are, and dumps between passes do not always keep them in step.
static bool equal_but_for_encoding(const TcType *a, const TcType *b) {
  if (a == b) return true;
  if (a->kind != TC_TYPE_TENSOR || b->kind != TC_TYPE_TENSOR || a->element != b->element || a->rank != b->rank)
    return false;
  return a->rank <= 0 || memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0;
}

static bool obeys(TcContext *context, const TcTypeRule *rule, const TcType *type, const TcType *source) {
  if (rule->relation == TC_RELATION_SHAPE) return tc_shapes_agree(type, source);
  if (rule->relation == TC_RELATION_ELEMENTS) return tc_element_type(type) == tc_element_type(source);
  const TcType *expected = tc_type_rule_apply(context, rule, source);
  return expected && equal_but_for_encoding(type, expected);
}

static bool verify_rule(const TcOp *op, const TcTypeRule *rule, TcError *error) {
  TcValueList targets = tc_op_group_values(op, rule->target);
  const char *name = tc_group_field(op->info, rule->target)->name;
  if (rule->relation == TC_RELATION_FIXED) {
    for (int i = 0; i < targets.count; i++) {
      if (targets.items[i]->type != rule->fixed)
        return tc_op_error(op, error, "needs '%s' to be %s", name, rule->fixed->spelling);
    }
    return true;
  }

  TcValueList sources = tc_op_group_values(op, rule->source);
  const TcField *source = tc_group_field(op->info, rule->source);
  if (source->arity == TC_ARITY_MANY && sources.count != targets.count) {
    return tc_op_error(op, error, "has %d '%s' for %d '%s'", targets.count, name, sources.count, source->name);
  }
  for (int i = 0; i < targets.count && sources.count > 0; i++) {
    const TcType *type = targets.items[i]->type;
    const TcType *source_type = sources.items[sources.count == 1 ? 0 : i]->type;
    if (obeys(op->context, rule, type, source_type)) continue;
    return tc_op_error(op, error, "has '%s' of type %s, which does not go with '%s' of type %s", name, type->spelling,
                       source->name, source_type->spelling);
  }
  return true;
}

static bool is_of_kind(const TcAttr *attr, const char *kind) {
  static const struct {
    const char *name;
    TcAttrKind kind;
  } plain_kinds[] = {
      {"i32", TC_ATTR_INTEGER},    {"i64", TC_ATTR_INTEGER},     {"index", TC_ATTR_INTEGER}, {"bool", TC_ATTR_INTEGER},
      {"string", TC_ATTR_STRING},  {"symbol", TC_ATTR_SYMBOL},   {"type", TC_ATTR_TYPE},     {"array", TC_ATTR_ARRAY},
      {"map", TC_ATTR_AFFINE_MAP}, {"set", TC_ATTR_INTEGER_SET},
  };
  if (kind[0] == '#') return attr->kind == TC_ATTR_OPAQUE || attr->kind == TC_ATTR_STRING;
  if (tc_starts_with(kind, "enum"))
    return attr->kind == TC_ATTR_INTEGER && tc_enum_word(kind, attr->integer).length > 0;
  if (strcmp(kind, "ints") == 0) return tc_attr_is_int_list(attr);
  if (strcmp(kind, "unit") == 0) return attr->kind == TC_ATTR_UNIT || attr->kind == TC_ATTR_INTEGER;
  for (int i = 0; i < TC_COUNT(plain_kinds); i++) {
    if (strcmp(kind, plain_kinds[i].name) == 0) return attr->kind == plain_kinds[i].kind;
  }
  assert(strcmp(kind, "any") == 0 && "a row has an unknown attribute kind");
  return true;
}

static bool verify_attributes(const TcOp *op, TcError *error) {
  for (int i = 0; i < op->info->attributes.count; i++) {
    const TcField *field = &op->info->attributes.items[i];
    const TcAttr *attr = tc_op_attr(op, field->name);
    if (!attr && field->arity == TC_ARITY_ONE) return tc_op_error(op, error, "needs the attribute '%s'", field->name);
    if (attr && !is_of_kind(attr, field->kind))
      return tc_op_error(op, error, "needs '%s' to be %s", field->name, field->kind);
  }
  return true;
}

static bool verify_regions(const TcOp *op, TcError *error) {
  const TcOpDef *def = op->info->def;
  if (def->regions != TC_VARIADIC && op->regions.count != def->regions) {
    return tc_op_error(op, error, "has %d regions, not %d", op->regions.count, def->regions);
  }
  if (def->successors != TC_VARIADIC && op->successors.count != def->successors) {
    return tc_op_error(op, error, "has %d successors, not %d", op->successors.count, def->successors);
  }
  for (int i = 0; i < op->regions.count && !tc_op_has_trait(op, TC_BRANCHING_REGIONS); i++) {
    const TcRegion *region = op->regions.items[i];
    if (region->first != region->last) return tc_op_error(op, error, "can have only one block in a region");
  }
  return true;
}

bool tc_verify_groups(const TcOp *op, TcError *error) {
  return verify_groups(op, false, error) && verify_groups(op, true, error);
}

bool tc_verify_row(const TcOp *op, TcError *error) {
  if (!tc_verify_groups(op, error)) return false;
  for (int i = 0; i < op->info->rules.count; i++) {
    if (!verify_rule(op, &op->info->rules.items[i], error)) return false;
  }
  return verify_attributes(op, error) && verify_regions(op, error);
}
