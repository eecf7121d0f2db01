#include "checker/logs/iree_launcher.h"

#include "checker/logs/scan.h"
#include "ir/dialects/iree/iree.h"
#include "ir/verify.h"

enum { MOST_CONSTANTS = 256, DYNAMIC_SIZE = 9, ALIGNMENT = 64, UNKNOWN = -1 };

typedef struct Planner {
  TcLauncher *launcher;
  TcContext *context;
  TcIntList constants; // By ordinal.
  TcIntList workload;  // Likewise.
  TcAttrList subspans;
  TcIntList bindings;
  TcIntList offsets;
  int64_t free_offset;  // Past all the subspans so far.
  const TcOp *obstacle; // It computes a size or an offset in a way that we do not follow.
} Planner;

// NULL if the ordinal is out of range.
static int64_t *entry_for(Planner *planner, TcIntList *list, const TcOp *op) {
  int64_t ordinal = tc_op_int(op, "ordinal", 0);
  if (ordinal < 0 || ordinal >= MOST_CONSTANTS) return NULL;
  while (list->count <= ordinal) TC_PUSH(&planner->context->arena, list, UNKNOWN);
  return &list->items[ordinal];
}

// The first row of assumptions is that of one place that the dispatch is called from.
static uint64_t meet_assumption(const TcValue *value, uint64_t wish) {
  TcAttrList rows = tc_op_attr(value->op, "assumptions")->elements.items[value->index]->elements;
  const TcTerm *row = rows.count > 0 ? rows.items[0]->term : NULL;
  int64_t bound = 0;
  if (tc_term_is_int(tc_term_with_key(row, "umin"), &bound) && wish < (uint64_t)bound) wish = (uint64_t)bound;
  if (tc_term_is_int(tc_term_with_key(row, "udiv"), &bound) && bound > 0)
    wish += (uint64_t)bound - 1 - ((wish + (uint64_t)bound - 1) % (uint64_t)bound);
  return tc_term_is_int(tc_term_with_key(row, "umax"), &bound) && wish > (uint64_t)bound ? (uint64_t)bound : wish;
}

// The value, which is `wish` if the push constants that it comes from are still free. 64 bits come in two halves.
static uint64_t choose(Planner *planner, const TcValue *value, uint64_t wish, int depth) {
  enum { DEEPEST = 16 };
  const TcOp *op = value->op;
  int64_t constant = 0;
  if (tc_value_is_int_constant(value, &constant)) return (uint64_t)constant;
  TcValue *const *operands = op ? op->operands.items : NULL;
  int64_t *pushed = NULL;
  switch (op && depth++ < DEEPEST ? tc_op_id(op) : TC_OP_UNKNOWN) {
  case TC_OP_UTIL_ASSUME_INT: return choose(planner, operands[value->index], meet_assumption(value, wish), depth);
  case TC_OP_IREE_TENSOR_EXT_DISPATCH_WORKLOAD_ORDINAL:
  case TC_OP_ARITH_INDEX_CAST:
  case TC_OP_ARITH_INDEX_CASTUI:
  case TC_OP_ARITH_EXTUI: return choose(planner, operands[0], wish, depth);
  case TC_OP_ARITH_ORI: return choose(planner, operands[0], wish, depth) | choose(planner, operands[1], wish, depth);
  case TC_OP_ARITH_SHLI:
    if (!tc_value_is_int_constant(operands[1], &constant) || constant < 0 || constant >= 64) break;
    return choose(planner, operands[0], wish >> constant, depth) << constant;
  case TC_OP_HAL_INTERFACE_CONSTANT_LOAD:
    pushed = entry_for(planner, &planner->constants, op);
    if (!pushed) break;
    if (*pushed == UNKNOWN) *pushed = (int64_t)(wish & UINT32_MAX);
    return (uint64_t)*pushed;
  default: break;
  }
  planner->obstacle = op ? op : value->block->region->op;
  return 0;
}

static void add_to_list(TcText *list, const char *item) {
  tc_text_format(list, "%s%s", list->length > 0 ? ", " : "", item);
}

static void add_to_signature(Planner *planner, TcDispatchTensor subspan) {
  TcLauncher *launcher = planner->launcher;
  TcContext *context = planner->context;
  const TcType *type = subspan.tensor;
  if (subspan.is_readable) {
    const char *plain = tc_type_shaped(context, TC_TYPE_TENSOR, type->rank, type->shape, type->element)->spelling;
    const char *name = tc_arena_format(&context->arena, "%%subspan%d", planner->subspans.count);
    add_to_list(&launcher->parameters, tc_arena_format(&context->arena, "%s: %s", name, plain));
    add_to_list(&launcher->arguments, name);
    add_to_list(&launcher->input_types, plain);
  }
  TcDataTiling tiling = tc_data_tiling(type);
  int64_t tiled[TC_MAX_RANK];
  int rank = tc_tiled_shape(&tiling, type->rank, type->shape, tiled);
  int64_t end = planner->offsets.items[planner->offsets.count - 1] +
                (tc_shape_element_count(rank, tiled) * tc_type_byte_size(type->element));
  if (end > planner->free_offset) planner->free_offset = (end + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!subspan.is_writable) return;
  add_to_list(&launcher->output_types, tc_type_shaped(context, TC_TYPE_TENSOR, rank, tiled, type->element)->spelling);
  launcher->output_count++;
}

static void add_subspan(Planner *planner, const TcOp *op) {
  TcContext *context = planner->context;
  const TcType *type = tc_op_result(op)->type;
  TcDispatchTensor subspan = tc_dispatch_tensor(context, type);
  if (!subspan.tensor)
    subspan = (TcDispatchTensor){tc_type_shaped(context, TC_TYPE_TENSOR, type->rank, type->shape, type->element), true,
                                 !tc_op_flag(op, "read_only")};
  int64_t sizes[TC_MAX_RANK];
  TcValue *const *dims = tc_op_operands(op, "dims").items;
  for (int axis = 0; axis < subspan.tensor->rank; axis++) {
    sizes[axis] = subspan.tensor->shape[axis];
    if (sizes[axis] == TC_DYNAMIC) sizes[axis] = (int64_t)choose(planner, *dims++, DYNAMIC_SIZE, 0);
  }
  const TcValue *start = tc_op_operand(op, "byte_offset");
  uint64_t offset = start ? choose(planner, start, (uint64_t)planner->free_offset, 0) : 0;
  if (tc_shape_element_count(subspan.tensor->rank, sizes) < 0 || offset > INT32_MAX) planner->obstacle = op;
  if (planner->obstacle) return;
  subspan.tensor = tc_type_with_shape(context, subspan.tensor, subspan.tensor->rank, sizes);
  TC_PUSH(&context->arena, &planner->bindings, tc_op_int(op, "binding", 0));
  TC_PUSH(&context->arena, &planner->offsets, (int64_t)offset);
  add_to_signature(planner, subspan);
  const char *access = !subspan.is_writable ? "readonly" : subspan.is_readable ? "readwrite" : "writeonly";
  const char *text =
      tc_arena_format(&context->arena, "!iree_tensor_ext.dispatch.tensor<%s:%s>", access, subspan.tensor->spelling);
  TC_PUSH(&context->arena, &planner->subspans, tc_attr_text(context, TC_ATTR_OPAQUE, text));
}

static bool is_offset(const TcValue *value) {
  for (const TcUse *use = value->uses; use; use = use->next) {
    if (tc_field_index(use->user->info->operands, tc_span("offsets")) < 0) continue;
    TcRange offsets = tc_op_group(use->user, "offsets");
    if (use->index >= offsets.start && use->index < offsets.start + offsets.count) return true;
  }
  return false;
}

// The push constants that place no binding.
static void choose_others(Planner *planner, TcOpList ops) {
  static const TcOpId order[] = {TC_OP_IREE_TENSOR_EXT_DISPATCH_WORKLOAD_ORDINAL, TC_OP_UTIL_ASSUME_INT,
                                 TC_OP_HAL_INTERFACE_CONSTANT_LOAD};
  for (int round = 0; round < TC_COUNT(order); round++) {
    for (int i = 0; i < ops.count; i++) {
      const TcOp *op = ops.items[i];
      for (int j = 0; tc_op_is(op, order[round]) && j < op->results.count; j++) {
        planner->obstacle = NULL;
        bool is_size = round == 0 && !is_offset(op->results.items[j]);
        uint64_t value = choose(planner, op->results.items[j], is_size ? DYNAMIC_SIZE : 1, 0);
        int64_t *work = round == 0 ? entry_for(planner, &planner->workload, op) : NULL;
        if (work && !planner->obstacle) *work = (int64_t)value;
      }
    }
  }
}

static void add_attribute(const Planner *planner, const char *name, const TcAttr *value) {
  tc_text_format(&planner->launcher->attributes, ", %s = ", name);
  tc_attr_print(&planner->launcher->attributes, value);
}

static bool plan(Planner *planner, const TcOp *function, TcError *error) {
  TcContext *context = planner->context;
  TcOpList ops = tc_op_collect(&context->arena, function);
  for (int i = 0; i < ops.count && !planner->obstacle; i++) {
    if (tc_op_is(ops.items[i], TC_OP_HAL_INTERFACE_BINDING_SUBSPAN)) add_subspan(planner, ops.items[i]);
  }
  if (planner->obstacle)
    return tc_op_unsupported(planner->obstacle, error, "gives a binding a size or an offset that cannot be chosen");
  choose_others(planner, ops);
  add_attribute(planner, "subspans", tc_attr_array(context, planner->subspans));
  add_attribute(planner, "bindings", tc_attr_int_array(context, 64, planner->bindings));
  add_attribute(planner, "offsets", tc_attr_int_array(context, 64, planner->offsets));
  add_attribute(planner, "constants", tc_attr_int_array(context, 64, planner->constants));
  add_attribute(planner, "workload", tc_attr_int_array(context, 64, planner->workload));
  return true;
}

bool tc_launcher_plan(TcLauncher *launcher, TcSource program, const char *function, TcError *error) {
  Planner planner = {launcher, .context = tc_context_create()};
  const TcOp *module = tc_parse(planner.context, program, error);
  const TcOp *op = module && tc_verify(module, error) ? tc_symbol_lookup(module, function) : NULL;
  if (op && op->unread_reason) *error = *op->unread_reason;
  if (!op && error->kind == TC_ERROR_NONE) tc_error(error, "there is no function @%s", function);
  bool ok = op && !op->unread_reason && plan(&planner, op, error);
  tc_context_destroy(planner.context);
  if (!ok) tc_launcher_free(launcher);
  return ok;
}

// The region of the function's iree_codegen.dispatch_config, once the count of workgroups has been chosen.
static TcSpan count_region(const char *program, const char *function) {
  static const char opening[] = "iree_codegen.dispatch_config @";
  for (const char *at = strstr(program, opening); at; at = strstr(at + 1, opening)) {
    const char *name = at + strlen(opening);
    if (!tc_span_is((TcSpan){name, tc_identifier_length(name)}, function)) continue;
    TcSpan op = tc_printed_op_at(at);
    const char *start = at + strcspn(at, "\n") - 1;
    const char *open_count = strstr(start, "workgroup_count_from_slice");
    const char *end = op.start + op.length;
    if (op.length > 0 && (!open_count || open_count > end)) return (TcSpan){start, (size_t)(end - start)};
  }
  return tc_span("{}");
}

void tc_launcher_print(TcText *out, const TcLauncher *launcher, const char *program, const char *function,
                       bool is_in_module) {
  const char *outputs = tc_text_string(&launcher->output_types);
  tc_text_format(out, "\nfunc.func @" TC_LAUNCHER_NAME "(%s) -> (%s) {\n  ", tc_text_string(&launcher->parameters),
                 outputs);
  if (launcher->output_count > 0) tc_text_format(out, "%%written:%d = ", launcher->output_count);
  tc_text_format(out, "\"tilecheck.dispatch\"(%s) (%.*s) {callee = @\"%s%s\"%s} : (%s) -> (%s)\n  return",
                 tc_text_string(&launcher->arguments), TC_SPAN_ARGS(count_region(program, function)),
                 is_in_module ? "::" : "", function, tc_text_string(&launcher->attributes),
                 tc_text_string(&launcher->input_types), outputs);
  for (int i = 0; i < launcher->output_count; i++) tc_text_format(out, "%s %%written#%d", i > 0 ? "," : "", i);
  tc_text_format(out, "%s%s\n}\n", launcher->output_count > 0 ? " : " : "", outputs);
}

void tc_launcher_free(TcLauncher *launcher) {
  TcText *texts[] = {&launcher->parameters, &launcher->arguments, &launcher->attributes, &launcher->input_types,
                     &launcher->output_types};
  for (int i = 0; i < TC_COUNT(texts); i++) tc_text_free(texts[i]);
  *launcher = (TcLauncher){0};
}
