#include "ir/text/printer.h"

#include <inttypes.h>
#include <stdlib.h>

#include "ir/text/syntax.h"

void tc_emit(TcPrinter *printer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tc_text_format_arguments(printer->out, format, arguments);
  va_end(arguments);
}

void tc_emit_newline(TcPrinter *printer) {
  tc_emit(printer, "\n%*s", printer->indent * 2, "");
}

void tc_emit_value(TcPrinter *printer, const TcValue *value) {
  int number = printer->numbers[value->id];
  if (number == 0 && value->name) {
    tc_emit(printer, "%%%s", value->name);
  } else if (number == 0) {
    tc_emit(printer, "%%outer%d", value->id);
  } else {
    tc_emit(printer, value->op ? "%%%d" : "%%arg%d", number - 1);
    if (value->op && value->op->results.count > 1) tc_emit(printer, "#%d", value->index);
  }
}

void tc_emit_values(TcPrinter *printer, TcValueList values) {
  for (int i = 0; i < values.count; i++) {
    if (i > 0) tc_emit(printer, ", ");
    tc_emit_value(printer, values.items[i]);
  }
}

void tc_emit_types(TcPrinter *printer, TcValueList values) {
  for (int i = 0; i < values.count; i++) tc_emit(printer, "%s%s", i > 0 ? ", " : "", values.items[i]->type->spelling);
}

void tc_emit_typed_values(TcPrinter *printer, TcValueList values) {
  tc_emit_values(printer, values);
  if (values.count > 0) tc_emit(printer, " : ");
  tc_emit_types(printer, values);
}

void tc_emit_arguments(TcPrinter *printer, TcValueList arguments) {
  tc_emit(printer, "(");
  for (int i = 0; i < arguments.count; i++) {
    if (i > 0) tc_emit(printer, ", ");
    tc_emit_value(printer, arguments.items[i]);
    tc_emit(printer, ": %s", arguments.items[i]->type->spelling);
  }
  tc_emit(printer, ")");
}

void tc_emit_result_types(TcPrinter *printer, TcValueList values) {
  TcArena arena = {0};
  tc_result_types_print(printer->out, tc_types_of(&arena, values));
  tc_arena_free(&arena);
}

void tc_emit_function_type(TcPrinter *printer, TcValueList operands, TcValueList results) {
  TcArena arena = {0};
  tc_function_type_print(printer->out, tc_types_of(&arena, operands), tc_types_of(&arena, results));
  tc_arena_free(&arena);
}

void tc_emit_assignments(TcPrinter *printer, TcValueList arguments, TcValueList values) {
  tc_emit(printer, "(");
  for (int i = 0; i < values.count; i++) {
    if (i > 0) tc_emit(printer, ", ");
    tc_emit_value(printer, arguments.items[i]);
    tc_emit(printer, " = ");
    tc_emit_value(printer, values.items[i]);
  }
  tc_emit(printer, ")");
}

void tc_emit_mixed(TcPrinter *printer, const char *brackets, TcValueList operands, TcIntList constants) {
  tc_emit(printer, "%c", brackets[0]);
  for (int i = 0, next = 0; i < constants.count; i++) {
    if (i > 0) tc_emit(printer, ", ");
    if (constants.items[i] == TC_DYNAMIC && next < operands.count) {
      tc_emit_value(printer, operands.items[next++]);
    } else {
      tc_emit(printer, "%" PRId64, constants.items[i]);
    }
  }
  tc_emit(printer, "%c", brackets[1]);
}

typedef struct AffineOperands {
  TcPrinter *printer;
  int dimension_count;
  TcValueList values;
} AffineOperands;

static void emit_affine_operand(void *state, const TcAffineExpr *leaf) {
  const AffineOperands *operands = state;
  bool is_symbol = leaf->kind == TC_AFFINE_SYMBOL;
  if (is_symbol) tc_emit(operands->printer, "symbol(");
  tc_emit_value(operands->printer, operands->values.items[leaf->value + (is_symbol ? operands->dimension_count : 0)]);
  if (is_symbol) tc_emit(operands->printer, ")");
}

void tc_emit_affine_operands(TcPrinter *printer, const TcAffineMap *map, TcValueList operands) {
  AffineOperands state = {printer, map->dimension_count, operands};
  for (int i = 0; i < map->results.count; i++) {
    if (i > 0) tc_emit(printer, ", ");
    tc_affine_expr_print(printer->out, map->results.items[i], emit_affine_operand, &state);
  }
}

void tc_emit_symbol(TcPrinter *printer, const char *name) {
  tc_emit(printer, "@");
  tc_name_print(printer->out, name);
}

void tc_emit_branch(TcPrinter *printer, const TcBlock *target, TcValueList operands) {
  tc_emit(printer, "^bb%d", printer->labels[target->id]);
  if (operands.count == 0) return;
  tc_emit(printer, "(");
  tc_emit_typed_values(printer, operands);
  tc_emit(printer, ")");
}

static bool is_listed(const char *names, const char *name) {
  for (const char *next = names; *next; next += strspn(next, " ")) {
    TcSpan listed = {next, strcspn(next, " ")};
    if (tc_span_is(listed, name)) return true;
    next += listed.length;
  }
  return false;
}

void tc_emit_attr_dict(TcPrinter *printer, const char *prefix, TcAttrDict attributes, const char *omitted) {
  TcAttrDict shown = {0};
  for (int i = 0; i < attributes.count; i++) {
    if (!is_listed(omitted, attributes.items[i].name)) TC_PUSH(NULL, &shown, attributes.items[i]);
  }
  if (shown.count > 0) {
    tc_text_add(printer->out, prefix);
    tc_attr_dict_print(printer->out, shown);
  }
  free(shown.items);
}

static void emit_op(TcPrinter *printer, const TcOp *op);

static void emit_block_header(TcPrinter *printer, const TcBlock *block) {
  tc_emit_newline(printer);
  tc_emit(printer, "^bb%d", printer->labels[block->id]);
  if (block->arguments.count > 0) tc_emit_arguments(printer, block->arguments);
  tc_emit(printer, ":");
}

// MLIR leaves terminators out only where all the regions of an op end alike, as those of a while loop do not.
static bool is_implied_terminator(const TcPrinter *printer, const TcOp *op) {
  if (op->next || op->operands.count > 0 || op->attributes.count > 0 || op->regions.count > 0) return false;
  const TcOp *parent = tc_op_parent(op);
  const TcOpDef *def = parent->info->def;
  if (!def->terminator || def->regions == TC_VARIADIC || printer->options.generic) return false;
  const TcBlock *first = tc_op_body(parent, 0);
  return tc_op_is(op, def->terminator) && first && tc_op_is(first->last, def->terminator) && tc_syntax_choose(parent);
}

void tc_emit_region(TcPrinter *printer, const TcRegion *region, bool show_arguments) {
  tc_emit(printer, "{");
  TC_EACH_BLOCK (block, region) {
    bool is_empty_in_generic_form = !block->first && (printer->options.generic || !tc_syntax_choose(region->op));
    if (block != region->first || (show_arguments && block->arguments.count > 0) || is_empty_in_generic_form)
      emit_block_header(printer, block);
    printer->indent++;
    TC_EACH_OP (op, block) {
      if (is_implied_terminator(printer, op)) continue;
      tc_emit_newline(printer);
      emit_op(printer, op);
    }
    printer->indent--;
  }
  tc_emit_newline(printer);
  tc_emit(printer, "}");
}

static void emit_segment_sizes(TcPrinter *printer, const TcOp *op) {
  tc_emit(printer, " <{operandSegmentSizes = array<i32");
  for (int i = 0; i < op->info->operands.count; i++) tc_emit(printer, "%s%d", i == 0 ? ": " : ", ", op->group_sizes[i]);
  tc_emit(printer, ">}>");
}

static void emit_generic_form(TcPrinter *printer, const TcOp *op) {
  tc_string_print(printer->out, tc_op_name(op));
  tc_emit(printer, "(");
  tc_emit_values(printer, op->operands);
  tc_emit(printer, ")");
  for (int i = 0; i < op->successors.count; i++) {
    tc_emit(printer, i == 0 ? "[" : ", ");
    tc_emit_branch(printer, op->successors.items[i], (TcValueList){0});
  }
  if (op->successors.count > 0) tc_emit(printer, "]");
  if (tc_op_info_has_segments(op->info)) emit_segment_sizes(printer, op);
  for (int i = 0; i < op->regions.count; i++) {
    tc_emit(printer, i == 0 ? " (" : ", ");
    tc_emit_region(printer, op->regions.items[i], true);
  }
  if (op->regions.count > 0) tc_emit(printer, ")");
  tc_emit_attr_dict(printer, " ", op->attributes, "");
  tc_emit(printer, " : ");
  tc_emit_function_type(printer, op->operands, op->results);
}

static void emit_place(TcPrinter *printer, const char *file, int line, int column) {
  tc_string_print(printer->out, file);
  tc_emit(printer, ":%d:%d", line, column);
}

static void emit_location(TcPrinter *printer, const TcOp *op) {
  const TcLocation *location = op->origin.location;
  tc_emit(printer, " loc(");
  if (!location) {
    emit_place(printer, op->context->file, op->origin.line, op->origin.column);
  } else if (!location->caller) {
    emit_place(printer, location->file, location->line, location->column);
  } else {
    tc_emit(printer, "callsite(");
    emit_place(printer, location->file, location->line, location->column);
    tc_emit(printer, " at ");
    emit_place(printer, location->caller->file, location->caller->line, location->caller->column);
    tc_emit(printer, ")");
  }
  tc_emit(printer, ")");
}

static void emit_op(TcPrinter *printer, const TcOp *op) {
  if (op->unread_text) {
    tc_text_add(printer->out, op->unread_text);
    return;
  }
  if (op->results.count > 0) {
    tc_emit(printer, "%%%d", printer->numbers[tc_op_result(op)->id] - 1);
    if (op->results.count > 1) tc_emit(printer, ":%d", op->results.count);
    tc_emit(printer, " = ");
  }
  const TcSyntax *syntax = printer->options.generic ? NULL : tc_syntax_choose(op);
  if (syntax) {
    tc_text_add(printer->out, tc_op_is(op, TC_OP_BUILTIN_MODULE) ? "module" : tc_op_name(op));
    tc_syntax_print(printer, syntax, op);
  } else {
    emit_generic_form(printer, op);
  }
  if (printer->options.locations) emit_location(printer, op);
}

typedef struct Counts {
  int results;
  int arguments;
} Counts;

static void number_values(TcPrinter *printer, const TcOp *op, Counts *counts) {
  counts->results += op->results.count > 0;
  for (int i = 0; i < op->results.count; i++) printer->numbers[op->results.items[i]->id] = counts->results;
  Counts fresh = {0};
  if (tc_op_has_trait(op, TC_ISOLATED) && op->results.count == 0) counts = &fresh;
  for (int i = 0; i < op->regions.count; i++) {
    int label = 0;
    TC_EACH_BLOCK (block, op->regions.items[i]) {
      printer->labels[block->id] = label++;
      for (int j = 0; j < block->arguments.count; j++)
        printer->numbers[block->arguments.items[j]->id] = ++counts->arguments;
      TC_EACH_OP (inner, block) number_values(printer, inner, counts);
    }
  }
}

void tc_print(TcText *out, const TcOp *op, TcPrintOptions options) {
  TcPrinter printer = {
      .out = out,
      .options = options,
      .numbers = tc_allocate((size_t)op->context->value_count * sizeof(int)),
      .labels = tc_allocate((size_t)op->context->block_count * sizeof(int)),
  };
  number_values(&printer, op, &(Counts){0});
  emit_op(&printer, op);
  tc_text_add_char(out, '\n');
  free(printer.numbers);
  free(printer.labels);
}
