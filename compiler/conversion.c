#include "compiler/conversion.h"

#include <string.h>

#include "ir/print.h"

// Bridges converted and unconverted code while the driver runs. None is left at the end.
static const char BRIDGE[] = "conversion.bridge";

// A bridge has no row, since none is left when a conversion ends.
static bool is_bridge(const TcOp *op) {
  return tc_op_is(op, TC_OP_UNKNOWN) && tc_op_is_named(op, BRIDGE);
}

enum { MAX_RULE_DEPTH = 64 };

typedef struct TcDriver {
  TcPassRun *run;
  const TcConversion *conversion;
  TcOpList bridges;
  const TcRule *rule; // The one being applied.
} TcDriver;

// The IR before a rule is tried. Types are assigned in place, so the context does not count those edits.
typedef struct Snapshot {
  int64_t edit_count;
  TcTypeList result_types;
} Snapshot;

static bool has_failed(const TcDriver *driver) {
  return driver->run->error->kind != TC_ERROR_NONE;
}

static const char *rule_name(const TcRule *rule) {
  if (rule->name) return rule->name;
  return rule->op ? tc_op_id_name(rule->op) : "for any op";
}

static const TcType *converted_type(const TcDriver *driver, const TcType *type) {
  return driver->conversion->convert_type ? driver->conversion->convert_type(driver->run->context, type) : type;
}

static TcValue *bridge(TcDriver *driver, const TcBuilder *builder, TcValue *value, const TcType *type) {
  if (value->type == type) return value;
  if (is_bridge(value->op) && value->op->operands.items[0]->type == type) return value->op->operands.items[0];
  TcOpDraft draft = {.operands = {TC_VALUES(value)}, .results = TC_TYPES(type), .origin = builder->origin};
  TcOp *op = tc_op_create(builder->context, tc_op_info_get(builder->context, tc_span(BRIDGE)), &draft);
  tc_op_move(op, builder->block, builder->before);
  TC_PUSH(driver->run->scratch, &driver->bridges, op);
  return tc_op_result(op);
}

TcValue *tc_converted(TcRewriter *rewriter, TcValue *value) {
  if (!value) return NULL;
  return bridge(rewriter->driver, &rewriter->builder, value, converted_type(rewriter->driver, value->type));
}

static const char *first_line(const TcDriver *driver, const TcOp *op) {
  TcText text = {0};
  tc_print(&text, op, (TcPrintOptions){0});
  tc_text_truncate(&text, strcspn(tc_text_string(&text), "\n"));
  return tc_text_finish(&text, driver->run->scratch);
}

bool tc_erase_op(TcRewriter *rewriter, TcOp *op) {
  TcDriver *driver = rewriter->driver;
  for (int i = 0; i < op->results.count; i++) {
    const TcUse *use = op->results.items[i]->uses;
    if (!use) continue;
    tc_op_error(op, driver->run->error, "was erased by rule %s but still has a user\n  op: %.250s\n  user: %.250s",
                rule_name(driver->rule), first_line(driver, op), first_line(driver, use->user));
    return true;
  }
  if (rewriter->builder.before == op) rewriter->builder.before = op->next;
  tc_op_erase(op);
  return true;
}

bool tc_replace_op(TcRewriter *rewriter, TcOp *op, TcValueList values) {
  TcDriver *driver = rewriter->driver;
  if (values.count != op->results.count) {
    tc_op_error(op, driver->run->error, "has %d results, but rule %s replaced it with %d values", op->results.count,
                rule_name(driver->rule), values.count);
    return true;
  }
  TcBuilder builder = tc_builder_before(op);
  for (int i = 0; i < values.count; i++) {
    TcValue *result = op->results.items[i];
    tc_value_replace_uses(result, bridge(driver, &builder, values.items[i], result->type));
  }
  return tc_erase_op(rewriter, op);
}

static bool is_banned(const TcDriver *driver, const TcOp *op) {
  const TcConversion *conversion = driver->conversion;
  for (int i = 0; i < conversion->illegal_ops.count; i++) {
    if (tc_op_is(op, conversion->illegal_ops.items[i])) return true;
  }
  for (int i = 0; i < conversion->illegal_dialects.count; i++) {
    if (tc_op_in_dialect(op, conversion->illegal_dialects.items[i])) return true;
  }
  return conversion->is_illegal && conversion->is_illegal(op);
}

static bool any_type_changes(const TcDriver *driver, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (converted_type(driver, values.items[i]->type) != values.items[i]->type) return true;
  }
  return false;
}

static const TcType *converted_signature(const TcDriver *driver, const TcOp *function) {
  const TcType *type = tc_function_type(function);
  TcTypeList old_types[] = {type->inputs, type->results};
  TcTypeList new_types[2] = {0};
  for (int side = 0; side < 2; side++) {
    for (int i = 0; i < old_types[side].count; i++) {
      TC_PUSH(&function->context->arena, &new_types[side], converted_type(driver, old_types[side].items[i]));
    }
  }
  return tc_type_function(function->context, new_types[0], new_types[1]);
}

static bool has_signature(const TcOp *op) {
  return tc_op_has_trait(op, TC_FUNCTION) && !op->unread_text;
}

static bool has_illegal_types(const TcDriver *driver, const TcOp *op) {
  if (!driver->conversion->convert_type) return false;
  if (any_type_changes(driver, op->operands) || any_type_changes(driver, op->results)) return true;
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      if (any_type_changes(driver, block->arguments)) return true;
    }
  }
  return has_signature(op) && converted_signature(driver, op) != tc_function_type(op);
}

// Users go on seeing the old type, through a bridge.
static void retype_values(TcDriver *driver, const TcBuilder *builder, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    TcValue *value = values.items[i];
    const TcType *old_type = value->type;
    value->type = converted_type(driver, old_type);
    if (value->type == old_type || !value->uses) continue;
    TcValue *old_view = bridge(driver, builder, value, old_type);
    tc_value_replace_uses(value, old_view);
    tc_op_set_operand(old_view->op, 0, value);
  }
}

static void retype_in_place(TcRewriter *rewriter, TcOp *op) {
  TcDriver *driver = rewriter->driver;
  for (int i = 0; i < op->operands.count; i++) tc_op_set_operand(op, i, tc_converted(rewriter, op->operands.items[i]));
  TcBuilder after = tc_builder_after(op);
  retype_values(driver, &after, op->results);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      retype_values(driver, &(TcBuilder){op->context, block, block->first, op->origin}, block->arguments);
    }
  }
  if (has_signature(op))
    tc_op_set_attr(op, "function_type", tc_attr_type(op->context, converted_signature(driver, op)));
}

static bool has_changed(const TcOp *op, const Snapshot *old) {
  if (op->context->edit_count != old->edit_count) return true;
  for (int i = 0; i < op->results.count; i++) {
    if (op->results.items[i]->type != old->result_types.items[i]) return true;
  }
  return false;
}

static bool apply_rules(TcRewriter *rewriter, TcOp *op) {
  TcDriver *driver = rewriter->driver;
  Snapshot snapshot = {op->context->edit_count, tc_types_of(driver->run->scratch, op->results)};
  for (int i = 0; i < driver->conversion->rule_count && !has_failed(driver); i++) {
    const TcRule *rule = driver->rule = &driver->conversion->rules[i];
    if (rule->op && !tc_op_is(op, rule->op)) continue;
    if (rule->apply(rewriter, op)) return true;
    if (has_failed(driver) || !has_changed(op, &snapshot)) continue;
    tc_op_error(op, driver->run->error, "was not converted by rule %s, which changed the IR all the same",
                rule_name(rule));
  }
  return false;
}

static bool convert_op(TcDriver *driver, TcOp *op, int depth);

// Converts the ops between two, either of which may be NULL for an end of the block.
static bool convert_range(TcDriver *driver, TcBlock *block, const TcOp *after, const TcOp *before, int depth) {
  TcOpList ops = {0};
  for (TcOp *op = after ? after->next : block->first; op && op != before; op = op->next) {
    TC_PUSH(driver->run->scratch, &ops, op);
  }
  for (int i = 0; i < ops.count; i++) {
    if (ops.items[i]->block && !convert_op(driver, ops.items[i], depth)) return false;
  }
  return true;
}

static bool convert_regions(TcDriver *driver, const TcOp *op, int depth) {
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      if (!convert_range(driver, block, NULL, NULL, depth)) return false;
    }
  }
  return true;
}

static bool convert_op(TcDriver *driver, TcOp *op, int depth) {
  if (is_bridge(op)) return true;
  bool banned = is_banned(driver, op);
  if (!banned && !has_illegal_types(driver, op)) return convert_regions(driver, op, 0);
  if (depth > MAX_RULE_DEPTH) {
    return tc_op_error(op, driver->run->error, "is made again and again by rule %s", rule_name(driver->rule));
  }

  TcRewriter rewriter = {tc_builder_before(op), driver->run, driver->conversion->state, driver};
  TcBlock *block = op->block;
  const TcOp *after = op->previous;
  const TcOp *before = op->next;
  bool is_converted = apply_rules(&rewriter, op);
  if (has_failed(driver)) return false;
  if (is_converted) {
    // The rule may have erased or moved the op's neighbours.
    if (after && after->block != block) after = NULL;
    if (before && before->block != block) before = op->block == block ? op->next : rewriter.builder.before;
    return convert_range(driver, block, after, before, depth + 1);
  }
  if (!banned) retype_in_place(&rewriter, op);
  if (banned && !driver->conversion->is_partial) return tc_op_unsupported(op, driver->run->error, "cannot be compiled");
  return convert_regions(driver, op, 0);
}

static bool resolve_bridge(TcDriver *driver, TcOp *op) {
  TcValue *result = tc_op_result(op);
  TcValue *source = op->operands.items[0];
  while (source->type != result->type && is_bridge(source->op)) source = source->op->operands.items[0];
  if (result->uses && source->type != result->type) {
    TcBuilder builder = tc_builder_before(op);
    const TcType *from = source->type;
    source = driver->conversion->materialize ? driver->conversion->materialize(&builder, source, result->type) : NULL;
    if (!source) {
      return tc_op_unsupported(result->uses->user, driver->run->error, "needs the type %s, which nothing makes from %s",
                               result->type->spelling, from->spelling);
    }
  }
  tc_value_replace_uses(result, source);
  tc_op_erase(op);
  return true;
}

bool tc_convert(TcPassRun *run, TcOp *root, const TcConversion *conversion) {
  TcDriver driver = {.run = run, .conversion = conversion};
  if (has_illegal_types(&driver, root)) {
    retype_in_place(&(TcRewriter){tc_builder_before(root), run, conversion->state, &driver}, root);
  }
  if (!convert_regions(&driver, root, 0)) return false;

  // A bridge that leads from another goes first, so that the other is not materialised for its sake alone.
  for (int i = 0; i < driver.bridges.count; i++) {
    TcOp *op = driver.bridges.items[i];
    if (is_bridge(op->operands.items[0]->op) && op->block && !resolve_bridge(&driver, op)) return false;
  }
  for (int i = 0; i < driver.bridges.count; i++) {
    if (driver.bridges.items[i]->block && !resolve_bridge(&driver, driver.bridges.items[i])) return false;
  }
  return true;
}
