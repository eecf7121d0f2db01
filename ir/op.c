#include "ir/op.h"

#include <assert.h>
#include <stdio.h>

bool tc_op_is_named(const TcOp *op, const char *name) {
  return op && strcmp(tc_op_name(op), name) == 0;
}

bool tc_op_in_dialect(const TcOp *op, const char *dialect) {
  return op && tc_starts_with(tc_op_name(op), dialect) && tc_op_name(op)[strlen(dialect)] == '.';
}

TcRange tc_op_group(const TcOp *op, const char *name) {
  TcFieldList fields = op->info->operands;
  int start = 0;
  for (int i = 0; i < fields.count; i++) {
    if (strcmp(fields.items[i].name, name) == 0) return (TcRange){start, op->group_sizes[i]};
    start += op->group_sizes[i];
  }
  assert(false && "the op's row has no operand group of this name");
  return (TcRange){0};
}

TcValueList tc_values_slice(TcValueList values, int start, int count) {
  return (TcValueList){count > 0 ? values.items + start : NULL, count, 0};
}

TcValueList tc_values_from(TcValueList values, int start) {
  return tc_values_slice(values, start, values.count > start ? values.count - start : 0);
}

TcValueList tc_op_operands(const TcOp *op, const char *name) {
  TcRange range = tc_op_group(op, name);
  return tc_values_slice(op->operands, range.start, range.count);
}

TcValue *tc_op_operand(const TcOp *op, const char *name) {
  TcRange range = tc_op_group(op, name);
  return range.count > 0 ? op->operands.items[range.start] : NULL;
}

TcValueList tc_op_group_values(const TcOp *op, TcGroupRef group) {
  int result_sizes[TC_MAX_OPERAND_GROUPS];
  if (group.is_result && !tc_split_into_groups(op->info->results, op->results.count, result_sizes)) {
    return (TcValueList){0};
  }
  const int *sizes = group.is_result ? result_sizes : op->group_sizes;
  int start = 0;
  for (int i = 0; i < group.index; i++) start += sizes[i];
  return tc_values_slice(group.is_result ? op->results : op->operands, start, sizes[group.index]);
}

const TcAttr *tc_op_attr(const TcOp *op, const char *name) {
  return tc_attr_dict_get(op->attributes, name);
}

int64_t tc_op_int(const TcOp *op, const char *name, int64_t otherwise) {
  const TcAttr *attr = tc_op_attr(op, name);
  return attr && attr->kind == TC_ATTR_INTEGER ? attr->integer : otherwise;
}

bool tc_op_flag(const TcOp *op, const char *name) {
  const TcAttr *attr = tc_op_attr(op, name);
  return attr && (attr->kind == TC_ATTR_UNIT || (attr->kind == TC_ATTR_INTEGER && attr->integer != 0));
}

TcIntList tc_op_ints(const TcOp *op, const char *name) {
  const TcAttr *attr = tc_op_attr(op, name);
  return attr ? attr->ints : (TcIntList){0};
}

const char *tc_op_string(const TcOp *op, const char *name) {
  const TcAttr *attr = tc_op_attr(op, name);
  return attr && (attr->kind == TC_ATTR_STRING || attr->kind == TC_ATTR_SYMBOL) ? attr->string : NULL;
}

TcOp *tc_op_parent(const TcOp *op) {
  return op->block && op->block->region ? op->block->region->op : NULL;
}

TcOp *tc_op_ancestor_in(const TcBlock *block, const TcOp *op) {
  while (op && op->block != block) op = tc_op_parent(op);
  return (TcOp *)op;
}

bool tc_op_contains(const TcOp *outer, const TcOp *inner) {
  while (inner && inner != outer) inner = tc_op_parent(inner);
  return inner != NULL;
}

TcBlock *tc_value_block(const TcValue *value) {
  return value->op ? value->op->block : value->block;
}

bool tc_value_is_defined_inside(const TcValue *value, const TcOp *op) {
  const TcBlock *block = tc_value_block(value);
  return block && block->region && tc_op_contains(op, block->region->op);
}

bool tc_value_has_one_use(const TcValue *value) {
  return value->uses && !value->uses->next;
}

const TcAttr *tc_constant_value(const TcOp *op) {
  if (!op || !tc_op_has_trait(op, TC_CONSTANT)) return NULL;
  const TcAttr *value = tc_op_attr(op, "value");
  return value ? value : tc_op_attr(op, "values");
}

bool tc_value_is_int_constant(const TcValue *value, int64_t *constant) {
  const TcAttr *attr = tc_constant_value(value->op);
  if (!attr || !tc_type_is_int(tc_element_type(value->type))) return false;
  if (attr->kind != TC_ATTR_INTEGER && !(attr->kind == TC_ATTR_DENSE && attr->dense.is_splat)) return false;
  *constant = tc_attr_bits(attr, 0);
  return true;
}

static bool takes_memref(const TcOp *op) {
  for (int i = 0; i < op->operands.count; i++) {
    if (op->operands.items[i]->type->kind == TC_TYPE_MEMREF) return true;
  }
  return false;
}

// Some ops work on tensors and memrefs alike, and touch memory only with the latter.
static unsigned own_effects(const TcOp *op) {
  if (tc_op_in_dialect(op, TC_DIALECT_LINALG) && takes_memref(op)) return op->info->def->effects | TC_READS | TC_WRITES;
  bool may_take_tensor =
      tc_op_in_dialect(op, TC_DIALECT_VECTOR) && tc_field_index(op->info->operands, tc_span("base")) >= 0;
  return may_take_tensor && !takes_memref(op) ? 0 : op->info->def->effects;
}

unsigned tc_op_effects(const TcOp *op) {
  unsigned effects = own_effects(op);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      TC_EACH_OP (inner, block) effects |= tc_op_effects(inner);
    }
  }
  return effects;
}

TcTypeList tc_types_of(TcArena *arena, TcValueList values) {
  TcTypeList types = {TC_NEW_ARRAY(arena, const TcType *, values.count), values.count, 0};
  for (int i = 0; i < values.count; i++) types.items[i] = values.items[i]->type;
  return types;
}

static void collect(TcArena *arena, const TcOp *op, TcOpList *ops) {
  TC_PUSH(arena, ops, (TcOp *)op);
  for (int i = 0; i < op->regions.count; i++) {
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      TC_EACH_OP (inner, block) collect(arena, inner, ops);
    }
  }
}

TcOpList tc_op_collect(TcArena *arena, const TcOp *root) {
  TcOpList ops = {0};
  collect(arena, root, &ops);
  return ops;
}

static bool has_symbol(const TcOp *op, const char *name) {
  const char *symbol = tc_op_string(op, "sym_name");
  return symbol && strcmp(symbol, name) == 0;
}

// In the modules directly within the op.
static TcOp *lookup_within(const TcOp *op, const char *name) {
  if (!op || op->unread_text) return (TcOp *)op;
  if (op->regions.count == 0 || !tc_op_body(op, 0)) return NULL;
  TC_EACH_OP (inner, tc_op_body(op, 0)) {
    TcOp *found = tc_op_has_trait(inner, TC_SYMBOL_TABLE) ? tc_symbol_lookup(inner, name) : NULL;
    if (found) return found;
  }
  return NULL;
}

static TcOp *lookup_path(const TcOp *table, const char *path) {
  const char *separator = strstr(path, "::");
  if (!separator) return NULL;
  if (separator == path) return lookup_within(table, separator + 2);
  TC_EACH_OP (op, tc_op_body(table, 0)) {
    const char *name = tc_op_string(op, "sym_name");
    if (name && tc_span_is((TcSpan){path, (size_t)(separator - path)}, name)) return lookup_within(op, separator + 2);
  }
  return NULL;
}

TcOp *tc_symbol_lookup(const TcOp *from, const char *name) {
  while (from && !tc_op_has_trait(from, TC_SYMBOL_TABLE)) from = tc_op_parent(from);
  if (!from || from->regions.count == 0 || !tc_op_body(from, 0)) return NULL;
  TcOp *likely = tc_map_get(&from->context->symbols, tc_span(name));
  if (likely && likely->block == tc_op_body(from, 0) && !likely->unread_text && has_symbol(likely, name)) return likely;
  TC_EACH_OP (op, tc_op_body(from, 0)) {
    if (has_symbol(op, name)) return op;
  }
  return lookup_path(from, name);
}

const TcType *tc_function_type(const TcOp *function) {
  const TcAttr *attr = tc_op_attr(function, "function_type");
  return attr && attr->kind == TC_ATTR_TYPE && attr->type->kind == TC_TYPE_FUNCTION ? attr->type : NULL;
}

const TcAttr *tc_function_argument_attr(const TcOp *function, int argument, const char *name) {
  const TcAttr *all = tc_op_attr(function, "arg_attrs");
  if (!all || all->kind != TC_ATTR_ARRAY || argument >= all->elements.count) return NULL;
  const TcAttr *own = all->elements.items[argument];
  return own->kind == TC_ATTR_DICTIONARY ? tc_attr_dict_get(own->entries, name) : NULL;
}

static bool fail_at_op(const TcOp *op, TcError *error, TcErrorKind kind, const char *format, va_list arguments) {
  tc_error_from_arguments(error, kind, format, arguments);
  tc_error(error, "'%s' %s", tc_op_name(op), error->message);
  error->kind = kind;
  if (!tc_op_has_trait(op, TC_FUNCTION)) snprintf(error->op, sizeof error->op, "%s", tc_op_name(op));
  tc_context_locate(op->context, op->origin, error);
  return false;
}

bool tc_op_error(const TcOp *op, TcError *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_at_op(op, error, TC_ERROR_INVALID, format, arguments);
  va_end(arguments);
  return false;
}

bool tc_op_unsupported(const TcOp *op, TcError *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_at_op(op, error, TC_ERROR_UNSUPPORTED, format, arguments);
  va_end(arguments);
  return false;
}
